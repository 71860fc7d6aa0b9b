#pragma once

#include <cstdint>
#include <vector>

#include "tycho/common/wall_map.hpp"
#include "tycho/dungeon/graph.hpp"
#include "tycho/dungeon/options.hpp"
#include "tycho/dungeon/rooms.hpp"

namespace tycho::dungeon {

struct Level {
  WallMap map;  // A door's tile is floor.
  std::vector<Room> rooms;
  std::vector<Edge> edges;  // The rooms that corridors join, sorted.
  std::vector<Tile> doors;  // In reading order.
  Tile start;

  bool operator==(const Level&) const = default;
};

// Equal seeds and options give equal levels. Impossible options are refused at once.
Level generate(std::uint32_t seed, const Options& options = {});

// The floor tiles that have no door, in reading order.
std::vector<Tile> bare_floor(const Level& level);

}  // namespace tycho::dungeon
