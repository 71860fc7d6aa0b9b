#version 300 es
// [render.bloom.canvas]
#include "finish.glsl"
out vec4 color;

void main() {
  vec2 point = canvas_point();
  ivec2 view = textureSize(u_lit, 0);
  color = vec4(0.0, 0.0, 0.0, 1.0);
  if (any(greaterThan(point, vec2(view)))) return;

  color.rgb = with_bloom(layer_at(u_lit, point).rgb, point);
  // GL clamps what it stores, but softpipe blends the overlay with what it has not stored yet.
  color = clamp(color, 0.0, 1.0);
}
