#version 300 es
// [render.blur.layers]
#include "common.glsl"
uniform sampler2D u_from;
uniform ivec2 u_size;
out vec4 color;

void main() { color = bilinear(u_from, gl_FragCoord.xy * vec2(textureSize(u_from, 0)) / vec2(u_size)); }
