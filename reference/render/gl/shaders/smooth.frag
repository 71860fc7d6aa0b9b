#version 300 es
#include "light.glsl"
uniform float u_add;
out vec4 lit;

// [render.light.smooth]
void main() { lit = vec4((scene().rgb + u_add) * light_at(pixel()), 1.0); }
