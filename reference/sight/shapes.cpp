#include "tycho/sight/shapes.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::sight {
namespace {

void require_in_range(Tile tile) {
  if (std::min(tile.x, tile.y) < -max_coordinate || std::max(tile.x, tile.y) > max_coordinate) {
    throw Refusal("tile " + to_string(tile) + " is past the limit of ±" + std::to_string(max_coordinate));
  }
}

// [sight.circle.radius]
void require_radius(int radius, int limit) {
  if (radius < 0 || radius > limit) {
    throw Refusal("radius must be from 0 to " + std::to_string(limit) + ", not " + std::to_string(radius));
  }
}

// [sight.circle.midpoint] The eighth of the outline with 0 ≤ x ≤ y.
std::vector<Tile> octant(int radius) {
  std::vector<Tile> tiles{{0, radius}};
  for (std::int64_t x = 1, y = radius; x <= y; ++x) {
    // y is too far out when the midpoint (x, y − ½) is outside the circle.
    if (x * x + y * (y - 1) >= std::int64_t{radius} * radius) --y;
    if (x <= y) tiles.push_back({static_cast<int>(x), static_cast<int>(y)});
  }
  return tiles;
}

}  // namespace

// [sight.circle.order]
std::vector<Tile> circle(Tile centre, int radius) {
  require_in_range(centre);
  require_radius(radius, max_outline_radius);
  std::vector<Tile> tiles;
  for (const auto [x, y] : octant(radius)) {
    for (const Tile mirrored : {Tile{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}}) {
      tiles.push_back(centre + mirrored);
    }
  }
  std::sort(tiles.begin(), tiles.end());
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  return tiles;
}

// [sight.circle.filled]
std::vector<Tile> filled_circle(Tile centre, int radius) {
  require_in_range(centre);
  require_radius(radius, max_filled_radius);
  std::vector<int> reach(radius + 1);  // By a row's distance from the centre.
  for (const auto [x, y] : octant(radius)) {
    reach.at(y) = x;
    reach.at(x) = y;
  }
  std::vector<Tile> tiles;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -reach[std::abs(y)]; x <= reach[std::abs(y)]; ++x) tiles.push_back(centre + Tile{x, y});
  }
  return tiles;
}

std::vector<Tile> line(Tile from, Tile to) {
  require_in_range(from);
  require_in_range(to);
  const Tile span = to - from;
  const int length = std::max(std::abs(span.x), std::abs(span.y));
  if (length > max_line_steps) {
    throw Refusal("a line of " + std::to_string(length) + " steps is past the limit of " +
                  std::to_string(max_line_steps));
  }
  // [sight.line.halves] The choice does not depend on which end comes first: [sight.line.reverse].
  const bool end_is_greater = span.x == length || span.y == length;
  std::vector<Tile> tiles;
  walk_line(from, to, end_is_greater ? Halves::towards_end : Halves::towards_start, [&](Tile tile) {
    tiles.push_back(tile);
    return true;
  });
  return tiles;
}

}  // namespace tycho::sight
