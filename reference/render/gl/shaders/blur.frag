#version 300 es
// [render.blur.layers] Along one axis, so each sample mixes two texels.
#include "common.glsl"
uniform sampler2D u_from;
uniform ivec2 u_axis;
uniform float u_spread;
out vec4 color;

vec4 along(float texels) {
  return texelFetch(u_from, clamp(ivec2(gl_FragCoord.xy) + u_axis * int(texels), ivec2(0), textureSize(u_from, 0) - 1), 0);
}

vec4 either_side(float offset) {
  float reach = offset * u_spread, near = floor(reach);
  return mix(along(near) + along(-near), along(near + 1.0) + along(-near - 1.0), fract(reach));
}

void main() { color = 0.227027 * along(0.0) + 0.316216 * either_side(1.384615) + 0.070270 * either_side(3.230769); }
