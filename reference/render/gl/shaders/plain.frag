#version 300 es
#include "light.glsl"
out vec4 lit;

// [render.light.plain]
void main() { lit = vec4(scene().rgb, 1.0); }
