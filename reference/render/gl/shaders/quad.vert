#version 300 es
// One instance a quad, as a strip of four vertices. The attributes are `Instance` in quads.cpp.
layout(location = 0) in vec4 a_top;
layout(location = 1) in vec4 a_bottom;
layout(location = 2) in vec4 a_start;
layout(location = 3) in vec4 a_steps;
layout(location = 4) in vec4 a_limits;
layout(location = 5) in vec4 a_gain;
layout(location = 6) in vec4 a_place;
layout(location = 7) in vec4 a_flags;
layout(location = 8) in vec4 a_long_slab;
layout(location = 9) in vec4 a_short_slab;

flat out vec4 v_start, v_steps, v_limits, v_gain, v_place, v_flags, v_long_slab, v_short_slab;

void main() {
  vec4 side = gl_VertexID >= 2 ? a_bottom : a_top;
  gl_Position = vec4((gl_VertexID & 1) == 1 ? side.zw : side.xy, 0.0, 1.0);
  v_start = a_start;
  v_steps = a_steps;
  v_limits = a_limits;
  v_gain = a_gain;
  v_place = a_place;
  v_flags = a_flags;
  v_long_slab = a_long_slab;
  v_short_slab = a_short_slab;
}
