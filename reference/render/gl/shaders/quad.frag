#version 300 es
// Compiled with a #define for each thing that the run needs: OWN, GROUND, BILINEAR, LIGHT_MAP, OCCLUDE, OBLIQUE, CLIP and GLOW.
#include "light.glsl"

uniform sampler2DArray u_atlas;
uniform sampler2D u_own;
uniform float u_scale;        // The target's px a view px.
uniform float u_ground_gain;  // 1 under source-over, else 0.
uniform int u_slab_count;
uniform vec4 u_slabs[128];  // Two for each oblique clip: a normal, and the range of distances along it.

// Nothing is interpolated, so nothing depends on where the rasteriser puts a corner. Rows run from the bottom.
flat in vec4 v_start;   // A pixel's centre, and where it samples. Samples are counted from v_place.
flat in vec4 v_steps;   // How far the sample moves with each column, and with each row.
flat in vec4 v_limits;  // The least and the most that a sample may be.
flat in vec4 v_gain;
flat in vec4 v_place;  // A texel's x, y and page; then the last row that a lift may reach without hiding.
flat in vec4 v_flags;  // Bilinear; lit by the map; to color; to glow.
flat in vec4 v_long_slab, v_short_slab;

// In place of a page.
const float FLAT = -1.0, GROUND_COLOR = -2.0, GROUND_GLOW = -3.0;

layout(location = 0) out vec4 color;
#ifdef GLOW
layout(location = 1) out vec4 glow;
#endif

vec4 texel(vec2 at) {
#ifdef OWN
  return picture_texel(u_own, ivec2(at));
#else
#ifdef GROUND
  // A waiting quad's ground may have been started again, smaller.
  ivec2 inside = min(ivec2(at), u_ground_size - 1);
  if (v_place.z == GROUND_COLOR) return picture_texel(u_ground_color, inside);
  if (v_place.z == GROUND_GLOW) return picture_texel(u_ground_glow, inside);
#endif
  // llvmpipe samples faster than it fetches. A page's side is a power of two, so the division is exact.
  return textureLod(u_atlas, vec3((at + 0.5) / 2048.0, v_place.z), 0.0);
#endif
}

// [render.picture.nearest] [render.picture.smooth] [render.picture.bleed]
vec4 picture(vec2 centre) {
  vec2 move = centre - v_start.xy;
  vec2 at = clamp(v_start.zw + v_steps.xy * move.x + v_steps.zw * move.y, v_limits.xy, v_limits.zw);
#ifdef BILINEAR
  at = v_flags.x > 0.0 ? at - 0.5 : floor(at);
  Taps taps = Taps(ivec2(floor(at) + v_place.xy), ivec2(ceil(at) + v_place.xy), fract(at));
#define TEXEL(place) texel(vec2(place))
  return MIX_TAPS(TEXEL, taps);
#else
  return texel(floor(at) + v_place.xy);
#endif
}

// [render.lockstep.edge] Two quads that share an edge make this same sum, so just one of them takes each centre.
bool is_outside(vec4 slab, vec2 centre) {
  float along = dot(slab.xy, centre);
  return any(bvec2(along < slab.z, along >= slab.w));
}

// An output of 0 leaves the pixel as it is, in every mode.
void main() {
  vec2 centre = gl_FragCoord.xy;
  // A choice of values is quicker on llvmpipe than a branch.
  vec4 source = v_gain * mix(picture(centre), vec4(1.0), bvec4(v_place.z == FLAT));
#ifdef LIGHT_MAP
  // [render.picture.light-map]
  if (v_flags.y > 0.0) source.rgb *= light_at(ivec2((vec2(pixel()) + 0.5) / u_scale));
#endif
#ifdef OBLIQUE
  // [render.quad.cover]
  source = mix(source, vec4(0.0), bvec4(any(bvec2(is_outside(v_long_slab, centre), is_outside(v_short_slab, centre)))));
#endif
#ifdef CLIP
  // [render.clip.cover]
  for (int slab = 0; slab < u_slab_count; ++slab) {
    if (is_outside(u_slabs[slab], centre)) source = vec4(0.0);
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
