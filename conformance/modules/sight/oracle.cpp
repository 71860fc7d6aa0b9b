#include "conformance/modules/sight/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tycho::conformance::tiles {
namespace {

// The line's tile that is `steps` from its start.
Tile along(Tile from, Tile to, int steps, bool twin) {
  const int dx = to.x - from.x, dy = to.y - from.y, length = std::max(std::abs(dx), std::abs(dy));
  if (length == 0) return from;
  const bool end_wins = ((std::abs(dx) >= std::abs(dy) ? dx : dy) > 0) != twin;
  const auto offset = [&](std::int64_t span) {
    const auto tiles = static_cast<int>((2 * std::abs(span) * steps + length - (end_wins ? 0 : 1)) / (2 * length));
    return span < 0 ? -tiles : tiles;
  };
  return from + Tile{offset(dx), offset(dy)};
}

// The outline's y for an x from 0; negative past the circle.
int height_at(int x, int radius) {
  return x > radius ? -1 : static_cast<int>(std::lround(std::sqrt(1.0 * radius * radius - 1.0 * x * x)));
}

int steps_between(Tile from, Tile to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)); }

bool line_is_clear(const Map& map, Tile from, Tile to, bool twin) {
  for (int steps = steps_between(from, to); steps >= 0; --steps) {
    if (map.wall(along(from, to, steps, twin))) return false;
  }
  return true;
}

}  // namespace

Tiles circle_by_roots(Tile centre, int radius) {
  Tiles tiles;
  for (int x = 0; x <= radius; ++x) {
    const int y = height_at(x, radius);
    if (x > y) break;
    for (const int across : {-1, 1}) {
      for (const int down : {-1, 1})
        tiles.insert({centre + Tile{across * x, down * y}, centre + Tile{across * y, down * x}});
    }
  }
  return tiles;
}

Tiles disc_by_rows(Tile centre, int radius) {
  std::map<int, std::set<int>> rows;
  for (const Tile tile : circle_by_roots(centre, radius)) rows[tile.y].insert(tile.x);
  Tiles tiles;
  for (const auto& [y, columns] : rows) {
    for (int x = *columns.begin(); x <= *columns.rbegin(); ++x) tiles.insert(tiles.end(), {x, y});
  }
  return tiles;
}

std::vector<Tile> line_by_division(Tile from, Tile to, bool twin) {
  std::vector<Tile> tiles;
  for (int steps = 0; steps <= steps_between(from, to); ++steps) tiles.push_back(along(from, to, steps, twin));
  return tiles;
}

Tiles seen_from(const Map& map, Tile eye, int radius) {
  const auto is_in_disc = [&](Tile tile) {
    const int across = std::abs(tile.x - eye.x), down = std::abs(tile.y - eye.y);
    return std::max(across, down) <= height_at(std::min(across, down), radius);
  };
  Tiles seen{eye};
  // Only tiles of the map are clear.
  for (int y = std::max(eye.y - radius, 0); y <= std::min(eye.y + radius, map.h - 1); ++y) {
    for (int x = std::max(eye.x - radius, 0); x <= std::min(eye.x + radius, map.w - 1); ++x) {
      const Tile tile{x, y};
      if (!is_in_disc(tile) || (!line_is_clear(map, eye, tile, false) && !line_is_clear(map, eye, tile, true)))
        continue;
      seen.insert(tile);
      for (const Tile beside : tile.neighbours()) {
        if (map.wall(beside) && is_in_disc(beside)) seen.insert(beside);
      }
    }
  }
  return seen;
}

}  // namespace tycho::conformance::tiles
