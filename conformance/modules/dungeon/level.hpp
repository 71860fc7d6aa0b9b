#pragma once

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/dungeon/graph.hpp"

namespace tycho::conformance::tiles {

// The options of `generate`, with the defaults filled in.
struct Asked {
  explicit Asked(const Value& options);
  bool operator==(const Asked&) const = default;

  // How many rooms of this side the level holds.
  int capacity(double room_side) const;

  int w, h;
  std::vector<double> rooms, side, loops, doors;  // Each is {min, max}.
};

// Floor from `first` to `last`, both included.
struct Chamber {
  Tile first, last;

  bool operator==(const Chamber&) const = default;
  int w() const { return last.x - first.x + 1; }
  int h() const { return last.y - first.y + 1; }
  bool holds(Tile tile) const { return tile.x >= first.x && tile.x <= last.x && tile.y >= first.y && tile.y <= last.y; }
  Site centre() const { return {first.x + last.x + 1, first.y + last.y + 1}; }
};

std::vector<Chamber> chambers_from(const Value& level);
Sites centres_of(const std::vector<Chamber>& chambers);

// By matching a picture of a door site, turned four ways.
Tiles door_sites_by_pattern(const Map& map);

// Objects unless the doors are on sites, apart, and as many as were asked for. `rule` stands in for the dungeon's own.
void require_doors(Bench bench, const Map& map, const Tiles& doors, const Asked& asked, const char* rule = nullptr);

// Objects unless these right levels, each of its own seed, pass the tests of chance.
void require_spread(Bench bench, const Asked& asked, const std::vector<Value>& levels);

// Any level that the generator's steps could give.
void judge_level(Trial& trial, std::size_t step, const Value& parameters);
// That, and what holds over all the levels that the case has asked for with this step's options.
void judge_levels(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::tiles
