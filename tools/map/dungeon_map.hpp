#pragma once

#include <string>

#include "tools/map/drawing.hpp"
#include "tycho/dungeon/level.hpp"

namespace tycho::map {

// The edges between the rooms' centres that are shown as well.
struct DungeonLayers {
  bool triangulation = false;
  bool tree = false;  // With the edges that were put back.
};

// A character a tile, as a game's `map` has them. The rooms and the layers follow as lists, if any layer is asked for.
std::string dungeon_text(const dungeon::Level& level, DungeonLayers layers);

Sheet draw_dungeon(const dungeon::Level& level, const std::string& title, DungeonLayers layers);

}  // namespace tycho::map
