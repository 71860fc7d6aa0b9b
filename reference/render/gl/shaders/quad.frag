#version 300 es
// Compiled with a #define for each thing that the run needs: OWN, GROUND, BILINEAR, LIGHT_MAP, OCCLUDE, CLIP and GLOW.
#include "light.glsl"

uniform sampler2DArray u_atlas;
uniform sampler2D u_own;
uniform float u_scale;        // The target's px a view px.
uniform float u_ground_gain;  // 1 under source-over, else 0.
uniform int u_slab_count;
uniform vec4 u_slabs[128];  // Two for each oblique clip: a unit normal, and the range of distances along it.

in vec2 v_texel;
flat in vec4 v_limits;  // The least and the most that v_texel may be.
flat in vec4 v_gain;
flat in vec4 v_place;  // x, y and page on the atlas; then the last row that a lift may reach without hiding.
flat in vec4 v_flags;  // Bilinear; lit by the map; to color; to glow.

// In place of a page.
const float FLAT = -1.0, GROUND_COLOR = -2.0, GROUND_GLOW = -3.0;

layout(location = 0) out vec4 color;
#ifdef GLOW
layout(location = 1) out vec4 glow;
#endif

vec4 texel(ivec2 at) {
#ifdef OWN
  return texelFetch(u_own, at, 0);
#else
#ifdef GROUND
  // A waiting quad's ground may have been started again, smaller.
  ivec2 inside = min(at, textureSize(u_ground_color, 0) - 1);
  if (v_place.z == GROUND_COLOR) return texelFetch(u_ground_color, inside, 0);
  if (v_place.z == GROUND_GLOW) return texelFetch(u_ground_glow, inside, 0);
#endif
  // llvmpipe samples faster than it fetches. A page's side is a power of two, so the division is exact.
  return textureLod(u_atlas, vec3((vec2(at) + v_place.xy + 0.5) / 2048.0, v_place.z), 0.0);
#endif
}

// [render.picture.nearest] [render.picture.smooth] [render.picture.bleed]
vec4 picture() {
  vec2 at = clamp(v_texel, v_limits.xy, v_limits.zw);
#ifdef BILINEAR
  vec2 centre = v_flags.x > 0.0 ? at - 0.5 : floor(at);
  Taps taps = Taps(ivec2(centre), ivec2(ceil(centre)), fract(centre));
  return MIX_TAPS(texel, taps);
#else
  return texel(ivec2(at));
#endif
}

// An output of 0 leaves the pixel as it is, in every mode.
void main() {
  // A choice of values is quicker on llvmpipe than a branch.
  vec4 source = v_gain * mix(picture(), vec4(1.0), bvec4(v_place.z == FLAT));
#ifdef LIGHT_MAP
  // [render.picture.light-map]
  if (v_flags.y > 0.0) source.rgb *= light_at(ivec2((vec2(pixel()) + 0.5) / u_scale));
#endif
#ifdef CLIP
  // [render.clip.cover]
  for (int slab = 0; slab < u_slab_count; ++slab) {
    float along = dot(u_slabs[slab].xy, vec2(pixel()) + 0.5);
    if (along < u_slabs[slab].z || along >= u_slabs[slab].w) source = vec4(0.0);
  }
#endif

  vec4 to_color = source, to_glow = source;
#ifdef OCCLUDE
  // [render.occlude.hidden] [render.occlude.ground] [render.occlude.skip]
  float lift = round(ground_at(u_ground_lift, pixel()).r * 255.0);
  if (lift > 0.0 && float(pixel().y) + lift - 1.0 > v_place.w) {
    to_color = ground_at(u_ground_color, pixel()) * source.a * u_ground_gain;
    to_glow = ground_at(u_ground_glow, pixel()) * source.a * u_ground_gain;
  }
#endif

#ifdef GLOW
  color = to_color * v_flags.z;
  glow = to_glow * v_flags.w;
#else
  color = to_color;
#endif
}
