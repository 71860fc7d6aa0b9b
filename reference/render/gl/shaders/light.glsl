// What a light can read. `light_pass` sets all of these.
#include "common.glsl"

uniform sampler2D u_scene;  // Rows from the bottom.
uniform sampler2D u_light_cells, u_ground_color, u_ground_glow, u_ground_lift;  // Rows from the top.
uniform vec4 u_light_place;  // The grid's origin in the view, and its cell, twice.
uniform ivec2 u_light_size, u_ground_size;
uniform ivec2 u_size;        // Of what is drawn to.
uniform ivec2 u_camera;

// The fragment's pixel, with rows from the top.
ivec2 pixel() { return ivec2(int(gl_FragCoord.x), u_size.y - 1 - int(gl_FragCoord.y)); }

vec4 scene() { return texelFetch(u_scene, ivec2(gl_FragCoord.xy), 0); }

// [render.light.map]
vec3 light_at(ivec2 place) {
  Taps taps = taps_at((vec2(place) + 0.5 - u_light_place.xy) / u_light_place.zw, vec2(u_light_size));
#define LIGHT_CELL(at) picture_texel(u_light_cells, at)
  return MIX_TAPS(LIGHT_CELL, taps).rgb;
}

// A plane of the ground under a view pixel. It is 0 outside the ground.
vec4 ground_at(sampler2D plane, ivec2 place) {
  ivec2 on_ground = place - u_camera, inside = clamp(on_ground, ivec2(0), u_ground_size - 1);
  return inside == on_ground ? picture_texel(plane, inside) : vec4(0.0);
}
