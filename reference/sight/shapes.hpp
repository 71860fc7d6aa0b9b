#pragma once

#include <cstdlib>
#include <vector>

#include "tycho/common/geometry.hpp"

namespace tycho::sight {

inline constexpr int max_coordinate = 1 << 29;
inline constexpr int max_outline_radius = 1 << 16;
inline constexpr int max_filled_radius = 512;
inline constexpr int max_line_steps = 1 << 20;

// Each tile once, in reading order. Radius 0 is the centre alone, and a negative one is refused.
std::vector<Tile> circle(Tile centre, int radius);
std::vector<Tile> filled_circle(Tile centre, int radius);

// Both ends included, in order.
std::vector<Tile> line(Tile from, Tile to);

// Where a line that passes exactly between two tiles goes.
enum class Halves { towards_start, towards_end };

// [sight.line.nearest] Bresenham's walk. It visits each tile until `visit` answers false, and answers whether it
// arrived.
template <typename Visit>
bool walk_line(Tile from, Tile to, Halves halves, Visit visit) {
  const Tile span = to - from;
  const Tile step_x{span.x < 0 ? -1 : 1, 0}, step_y{0, span.y < 0 ? -1 : 1};
  const bool along_x = std::abs(span.x) >= std::abs(span.y);
  const Tile forward = along_x ? step_x : step_y, sideways = along_x ? step_y : step_x;
  const int length = std::abs(along_x ? span.x : span.y), drift = std::abs(along_x ? span.y : span.x);

  // The true line is `error / (2 · length)` of a tile to the side of `at`.
  const int most_error = halves == Halves::towards_end ? length - 1 : length;
  int error = 0;
  for (Tile at = from; visit(at);) {
    if (at == to) return true;
    at = at + forward;
    error += 2 * drift;
    if (error > most_error) {
      at = at + sideways;
      error -= 2 * length;
    }
  }
  return false;
}

}  // namespace tycho::sight
