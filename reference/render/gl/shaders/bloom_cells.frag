#version 300 es
// The grid bloom, second half: a table of means, with rows from the top. [render.bloom.mean]
#include "common.glsl"
uniform usampler2D u_sums;
uniform sampler2D u_edges;
out vec4 mean;

vec2 edge(ivec2 cell) {
  return vec2(texelFetch(u_edges, ivec2(cell.x, 0), 0).x, texelFetch(u_edges, ivec2(cell.y, 0), 0).y);
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  vec2 first = edge(cell), end = edge(cell + 1);
  int rows = textureSize(u_sums, 0).y;
  uvec4 total = uvec4(0);
  for (int y = max(int(first.y), 0); y < min(int(end.y), rows); ++y) {
    total += texelFetch(u_sums, ivec2(cell.x, rows - 1 - y), 0);
  }
  mean = vec4(total) / (255.0 * (end.x - first.x) * (end.y - first.y));
}
