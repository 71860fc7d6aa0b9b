#version 300 es
// One instance a quad, as a strip of four vertices. The attributes are `Instance` in quads.cpp.
layout(location = 0) in vec4 a_top;
layout(location = 1) in vec4 a_bottom;
layout(location = 2) in vec4 a_texels;
layout(location = 3) in vec4 a_limits;
layout(location = 4) in vec4 a_gain;
layout(location = 5) in vec4 a_place;
layout(location = 6) in vec4 a_flags;

out vec2 v_texel;
flat out vec4 v_limits, v_gain, v_place, v_flags;

void main() {
  bool right = (gl_VertexID & 1) == 1, lower = gl_VertexID >= 2;
  vec4 side = lower ? a_bottom : a_top;
  gl_Position = vec4(right ? side.zw : side.xy, 0.0, 1.0);
  v_texel = vec2(right ? a_texels.z : a_texels.x, lower ? a_texels.w : a_texels.y);
  v_limits = a_limits;
  v_gain = a_gain;
  v_place = a_place;
  v_flags = a_flags;
}
