#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <variant>

#include "tycho/common/geometry.hpp"

namespace tycho {

// Not 0 at an index means yes.
using Marks = std::span<const std::uint8_t>;

// The table by which every value but 0 is solid.
Marks all_but_zero();

// Refuses a size that is negative, and an array that does not hold one number for each of its tiles.
void require_one_a_tile(const char* what, std::size_t count, Size size);

// A map of walls and floor, as `sight` and `path` read it. A `WallMap` and a `grid::Grid` each convert to one. Like a
// span it copies nothing, so a change counts at once, and what it views must outlive it.
class MapView {
 public:
  using Reader = std::function<int(Tile)>;  // It is asked only about tiles inside the map.
  using Values = std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>, Reader>;

  // Arrays are in reading order. `solid` is by a tile's value, and a value past its end is open. `avoid` marks more
  // tiles as walls, such as shut doors, or is empty.
  MapView(Size size, Values values, Marks solid = all_but_zero(), Marks avoid = {});

  Size size() const { return size_; }
  const Values& values() const { return values_; }

  // [path.map.walkable] [path.distances.avoid] Of the tile at that index, which has that value.
  bool blocks(std::size_t index, std::size_t value) const {
    return ((value < solid_.size() ? solid_[value] : solid_past_end_) | (avoid_.empty() ? 0 : avoid_[index])) != 0;
  }

  // [sight.map.outside] Everything outside is wall.
  bool is_wall(Tile tile) const {
    if (!size_.holds(tile)) return true;
    const std::size_t index = size_.index(tile);
    if (const auto* narrow = std::get_if<0>(&values_)) return blocks(index, (*narrow)[index]);
    if (const auto* wide = std::get_if<1>(&values_)) return blocks(index, (*wide)[index]);
    return blocks(index, std::get<Reader>(values_)(tile));
  }
  bool is_floor(Tile tile) const { return !is_wall(tile); }
  // So that a view serves as a search's `walkable`.
  bool operator()(Tile tile) const { return is_floor(tile); }

 private:
  Size size_;
  Values values_;
  Marks solid_, avoid_;
  bool solid_past_end_;  // Only for `all_but_zero`: no table reaches every int that a reader may give.
};

}  // namespace tycho
