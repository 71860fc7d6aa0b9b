#version 300 es
// The grid bloom, first half: the sum of each row of the glow over each column of cells, in whole tones.
#include "common.glsl"
uniform sampler2D u_glow;
uniform sampler2D u_edges;  // Texel i has where cell i starts: its x, and its y from the top.
out uvec4 sum;

void main() {
  ivec2 place = ivec2(gl_FragCoord.xy);
  int first = int(texelFetch(u_edges, ivec2(place.x, 0), 0).x), end = int(texelFetch(u_edges, ivec2(place.x + 1, 0), 0).x);
  end = min(end, textureSize(u_glow, 0).x);
  uvec4 total = uvec4(0);
  for (int x = max(first, 0); x < end; ++x) total += uvec4(round(texelFetch(u_glow, ivec2(x, place.y), 0) * 255.0));
  sum = total;
}
