#pragma once

#include <vector>

#include "tycho/common/random.hpp"
#include "tycho/common/wall_map.hpp"
#include "tycho/dungeon/graph.hpp"
#include "tycho/dungeon/options.hpp"

namespace tycho::dungeon {

// w × h floor tiles, with (x, y) at the top left.
struct Room {
  int x = 0, y = 0, w = 0, h = 0;

  HalfTile centre() const { return {2 * x + w, 2 * y + h}; }
  bool operator==(const Room&) const = default;
};

std::vector<HalfTile> centres_of(const std::vector<Room>& rooms);

// The options must be possible.
std::vector<Room> draw_rooms(const Options& options, Random& random);

// Turns the room's tiles to floor.
void dig(WallMap& map, const Room& room);

// A map that is all wall.
WallMap solid_rock(int w, int h);

}  // namespace tycho::dungeon
