#version 300 es
// [render.bloom.sum] [render.bloom.canvas]
#include "common.glsl"
uniform sampler2D u_lit;
uniform sampler2DArray u_tables;
uniform int u_canvas_rows, u_pass_count;
uniform vec4 u_passes[64];  // The grid's corner in the view, its cell, and its strength.
out vec4 color;

void main() {
  vec2 point = vec2(gl_FragCoord.x, float(u_canvas_rows) - gl_FragCoord.y);
  ivec2 view = textureSize(u_lit, 0);
  color = vec4(0.0, 0.0, 0.0, 1.0);
  if (any(greaterThan(point, vec2(view)))) return;

  color.rgb = texelFetch(u_lit, ivec2(point.x, view.y - 1 - int(point.y)), 0).rgb;
  for (int pass = 0; pass < u_pass_count; ++pass) {
    // A table has two cells to spare, so no sample reaches its far edges, or the rest of its page.
    Taps taps = taps_at((point - u_passes[pass].xy) / u_passes[pass].z, vec2(textureSize(u_tables, 0)));
#define CELL(place) texelFetch(u_tables, ivec3(place, pass), 0)
    color.rgb += u_passes[pass].w * MIX_TAPS(CELL, taps).rgb;
  }
  // GL clamps what it stores, but softpipe blends the overlay with what it has not stored yet.
  color = clamp(color, 0.0, 1.0);
}
