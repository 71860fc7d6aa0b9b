// What a finish can read. `finish_pass` sets all of these.
#include "common.glsl"

uniform sampler2D u_lit, u_glow;  // Rows from the bottom.
uniform sampler2DArray u_tables;
uniform int u_canvas_rows, u_pass_count;
uniform vec4 u_passes[64];  // The grid's corner in the view, its cell, and its strength.

// The fragment's centre, with rows from the top.
vec2 canvas_point() { return vec2(gl_FragCoord.x, float(u_canvas_rows) - gl_FragCoord.y); }

// Lit or the glow, at a point inside the view.
vec4 layer_at(sampler2D layer, vec2 point) {
  return texelFetch(layer, ivec2(point.x, textureSize(layer, 0).y - 1 - int(point.y)), 0);
}

// [render.bloom.sum] A color plus the grid bloom's passes at a point inside the view.
vec3 with_bloom(vec3 color, vec2 point) {
  for (int pass = 0; pass < u_pass_count; ++pass) {
    // A table has two cells to spare, so no sample reaches its far edges, or the rest of its page.
    Taps taps = taps_at((point - u_passes[pass].xy) / u_passes[pass].z, vec2(textureSize(u_tables, 0)));
#define CELL(place) texelFetch(u_tables, ivec3(place, pass), 0)
    color.rgb += u_passes[pass].w * MIX_TAPS(CELL, taps).rgb;
  }
  return color;
}
