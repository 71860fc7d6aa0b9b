#include "conformance/judges/sight_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tycho::conformance::walls {
namespace {

// The line's tile that is `steps` from its start.
Spot along(Spot from, Spot to, int steps, bool twin) {
  const int dx = to.x - from.x, dy = to.y - from.y, length = std::max(std::abs(dx), std::abs(dy));
  if (length == 0) return from;
  const bool end_wins = ((std::abs(dx) >= std::abs(dy) ? dx : dy) > 0) != twin;
  const auto offset = [&](std::int64_t span) {
    const auto tiles = static_cast<int>((2 * std::abs(span) * steps + length - (end_wins ? 0 : 1)) / (2 * length));
    return span < 0 ? -tiles : tiles;
  };
  return from + Spot{offset(dx), offset(dy)};
}

int steps_between(Spot from, Spot to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)); }

bool line_is_clear(const Map& map, Spot from, Spot to, bool twin) {
  for (int steps = steps_between(from, to); steps >= 0; --steps) {
    if (map.wall(along(from, to, steps, twin))) return false;
  }
  return true;
}

}  // namespace

Spots circle_by_roots(Spot centre, int radius) {
  Spots spots;
  for (int x = 0; x <= radius; ++x) {
    const auto y = static_cast<int>(std::lround(std::sqrt(1.0 * radius * radius - 1.0 * x * x)));
    if (x > y) break;
    for (const int across : {-1, 1}) {
      for (const int down : {-1, 1})
        spots.insert({centre + Spot{across * x, down * y}, centre + Spot{across * y, down * x}});
    }
  }
  return spots;
}

Spots disc_by_rows(Spot centre, int radius) {
  std::map<int, std::set<int>> rows;
  for (const Spot spot : circle_by_roots(centre, radius)) rows[spot.y].insert(spot.x);
  Spots spots;
  for (const auto& [y, columns] : rows) {
    for (int x = *columns.begin(); x <= *columns.rbegin(); ++x) spots.insert(spots.end(), {x, y});
  }
  return spots;
}

std::vector<Spot> line_by_division(Spot from, Spot to, bool twin) {
  std::vector<Spot> spots;
  for (int steps = 0; steps <= steps_between(from, to); ++steps) spots.push_back(along(from, to, steps, twin));
  return spots;
}

Spots seen_from(const Map& map, Spot eye, int radius) {
  const Spots disc = disc_by_rows(eye, radius);
  Spots seen{eye};
  for (const Spot spot : disc) {
    if (!line_is_clear(map, eye, spot, false) && !line_is_clear(map, eye, spot, true)) continue;
    seen.insert(spot);
    for (const Spot beside : spot.neighbours()) {
      if (map.wall(beside) && disc.contains(beside)) seen.insert(beside);
    }
  }
  return seen;
}

}  // namespace tycho::conformance::walls
