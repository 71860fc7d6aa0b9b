#pragma once

#include "tycho/dungeon/rooms.hpp"

namespace tycho::dungeon {

// Digs an L between two rooms that do not touch.
void dig_corridor(WallMap& map, const Room& from, const Room& to, Random& random);

}  // namespace tycho::dungeon
