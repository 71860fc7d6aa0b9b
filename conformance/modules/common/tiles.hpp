#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/module.hpp"

// Tiles and maps for the judges and oracles of several modules. None of it is the reference's.
namespace tycho::conformance::tiles {

struct Tile {
  int x = 0, y = 0;

  bool operator==(const Tile&) const = default;
  auto operator<=>(const Tile& other) const { return std::pair(y, x) <=> std::pair(other.y, other.x); }
  Tile operator+(Tile step) const { return {x + step.x, y + step.y}; }

  Value value() const { return list({x, y}); }
  std::string text() const { return "(" + std::to_string(x) + ", " + std::to_string(y) + ")"; }
  std::vector<Tile> neighbours() const {
    return {{x - 1, y - 1}, {x, y - 1},     {x + 1, y - 1}, {x - 1, y},
            {x + 1, y},     {x - 1, y + 1}, {x, y + 1},     {x + 1, y + 1}};
  }
  std::int64_t squared_distance(Tile other) const {
    const std::int64_t dx = std::int64_t{x} - other.x, dy = std::int64_t{y} - other.y;
    return dx * dx + dy * dy;
  }
};

using Tiles = std::set<Tile>;

// These take only tiles within ±2²⁹, which leaves room to do sums on them.
// From a case's arguments.
Tile tile_in(const Value& numbers, int first = 0);
// From a result: a tile that is further off is a wrong answer.
Tile tile_from(const Value& pair);
Tiles tiles_from(const Value& pairs);

template <typename Range>
Value tiles_value(const Range& tiles) {
  Value result = list();
  for (const Tile tile : tiles) result.push(tile.value());
  return result;
}

struct Map {
  int w = 0, h = 0;
  std::vector<int> cells;

  bool holds(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < w && tile.y < h; }
  std::size_t index(Tile tile) const { return static_cast<std::size_t>(tile.y) * w + tile.x; }
  Tile tile(std::size_t index) const { return {static_cast<int>(index % w), static_cast<int>(index / w)}; }
  bool wall(Tile tile) const { return !holds(tile) || cells.at(index(tile)) != 0; }
};

// From an object with w, h and cells.
Map map_from(const Value& value);

// Every tile that steps in eight ways reach from `start` through tiles that are `open`.
template <typename Open>
Tiles flood(Tile start, Open open) {
  Tiles reached{start};
  for (std::vector<Tile> frontier{start}; !frontier.empty();) {
    const Tile tile = frontier.back();
    frontier.pop_back();
    for (const Tile next : tile.neighbours()) {
      if (open(next) && reached.insert(next).second) frontier.push_back(next);
    }
  }
  return reached;
}

// The tiles from `first` to `last`, both included.
template <typename Symbol>
TileSketch sketch_of(Tile first, Tile last, std::string legend, Symbol symbol) {
  TileSketch sketch{first.x, first.y, {}, std::move(legend)};
  for (int y = first.y; y <= last.y; ++y) {
    std::string& row = sketch.rows.emplace_back();
    for (int x = first.x; x <= last.x; ++x) row += symbol(Tile{x, y});
  }
  return sketch;
}

}  // namespace tycho::conformance::tiles
