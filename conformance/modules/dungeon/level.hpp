#pragma once

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/dungeon/graph.hpp"

namespace tycho::conformance::tiles {

// The options of `generate`, with the defaults filled in.
struct Asked {
  explicit Asked(const Value& options);

  int w, h;
  std::vector<double> rooms, side, loops, doors;  // Each is {min, max}.
};

// Floor from `first` to `last`, both included.
struct Chamber {
  Tile first, last;

  int w() const { return last.x - first.x + 1; }
  int h() const { return last.y - first.y + 1; }
  bool holds(Tile tile) const { return tile.x >= first.x && tile.x <= last.x && tile.y >= first.y && tile.y <= last.y; }
  Site centre() const { return {first.x + last.x + 1, first.y + last.y + 1}; }
};

std::vector<Chamber> chambers_from(const Value& level);
Sites centres_of(const std::vector<Chamber>& chambers);

// By matching a picture of a door site, turned four ways.
Tiles door_sites_by_pattern(const Map& map);

// Any level that the generator's steps could give.
void judge_level(Trial& trial, std::size_t step, const Value& parameters);
// That, and what holds over all the levels that the case has asked for with this step's options.
void judge_levels(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::tiles
