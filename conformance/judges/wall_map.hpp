#pragma once

#include <compare>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/module.hpp"

// Tiles and maps for the judges and oracles of sight, dungeon and game. None of it is the reference's.
namespace tycho::conformance::walls {

struct Spot {
  int x = 0, y = 0;

  bool operator==(const Spot&) const = default;
  auto operator<=>(const Spot& other) const { return std::pair(y, x) <=> std::pair(other.y, other.x); }
  Spot operator+(Spot step) const { return {x + step.x, y + step.y}; }

  Value value() const { return list({x, y}); }
  std::string text() const { return "(" + std::to_string(x) + ", " + std::to_string(y) + ")"; }
  std::vector<Spot> neighbours() const {
    return {{x - 1, y - 1}, {x, y - 1},     {x + 1, y - 1}, {x - 1, y},
            {x + 1, y},     {x - 1, y + 1}, {x, y + 1},     {x + 1, y + 1}};
  }
  std::int64_t squared_distance(Spot other) const {
    const std::int64_t dx = std::int64_t{x} - other.x, dy = std::int64_t{y} - other.y;
    return dx * dx + dy * dy;
  }
};

using Spots = std::set<Spot>;

// Whatever an implementation answers, there is room left to do sums on it.
inline Spot spot_in(const Value& numbers, int first = 0) {
  constexpr int limit = 1 << 29;
  const Spot spot{numbers.coordinate(first), numbers.coordinate(first + 1)};
  if (std::abs(spot.x) > limit || std::abs(spot.y) > limit) throw BadValue(spot.text() + " is far off every map");
  return spot;
}

inline Spot spot_from(const Value& pair) {
  if (pair.items().size() != 2) throw BadValue("expected [x, y], got " + to_brief_json(pair, 60));
  return spot_in(pair);
}

inline Spots spots_from(const Value& pairs) {
  Spots spots;
  for (const Value& pair : pairs.items()) spots.insert(spot_from(pair));
  return spots;
}

template <typename Range>
Value spots_value(const Range& spots) {
  Value result = list();
  for (const Spot spot : spots) result.push(spot.value());
  return result;
}

struct Map {
  int w = 0, h = 0;
  std::vector<int> cells;

  bool holds(Spot spot) const { return spot.x >= 0 && spot.y >= 0 && spot.x < w && spot.y < h; }
  std::size_t index(Spot spot) const { return static_cast<std::size_t>(spot.y) * w + spot.x; }
  Spot spot(std::size_t index) const { return {static_cast<int>(index % w), static_cast<int>(index / w)}; }
  bool wall(Spot spot) const { return !holds(spot) || cells.at(index(spot)) != 0; }
};

// From an object with w, h and cells.
inline Map map_from(const Value& value) {
  Map map{value.integer("w"), value.integer("h"), value.integers("cells")};
  if (map.w < 0 || map.h < 0 || std::int64_t{map.w} * map.h != std::ssize(map.cells)) {
    throw BadValue("cells does not hold w × h numbers");
  }
  return map;
}

// Every spot that steps in eight ways reach from `start` through spots that are `open`.
template <typename Open>
Spots flood(Spot start, Open open) {
  Spots reached{start};
  for (std::vector<Spot> frontier{start}; !frontier.empty();) {
    const Spot spot = frontier.back();
    frontier.pop_back();
    for (const Spot next : spot.neighbours()) {
      if (open(next) && reached.insert(next).second) frontier.push_back(next);
    }
  }
  return reached;
}

// The tiles from `first` to `last`, both included.
template <typename Symbol>
TileSketch sketch_of(Spot first, Spot last, std::string legend, Symbol symbol) {
  TileSketch sketch{first.x, first.y, {}, std::move(legend)};
  for (int y = first.y; y <= last.y; ++y) {
    std::string& row = sketch.rows.emplace_back();
    for (int x = first.x; x <= last.x; ++x) row += symbol(Spot{x, y});
  }
  return sketch;
}

}  // namespace tycho::conformance::walls
