#version 300 es
#include "light.glsl"
uniform float u_bands;
uniform vec3 u_dark;
out vec4 lit;

// [render.stepped.dither] The table is Bayer's: the 2 by 2 one, nested in itself.
int dither(ivec2 world) {
  ivec2 low = world & 1, high = (world >> 1) & 1;
  return 4 * (2 * (low.x ^ low.y) + low.y) + 2 * (high.x ^ high.y) + high.y;
}

// [render.stepped.band] [render.stepped.color]
void main() {
  vec3 light = light_at(pixel());
  float brightest = max(light.r, max(light.g, light.b));
  float level = floor(brightest * u_bands + (float(dither(pixel() - u_camera)) + 0.5) / 16.0) / u_bands;
  lit = vec4(scene().rgb * (max(light + level - brightest, 0.0) + (1.0 - level) * u_dark), 1.0);
}
