#pragma once

#include <string>
#include <string_view>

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
// Whether a file that opens so is such a text.
bool opens_like_dungeon_text(std::string_view head);

Sheet draw_dungeon(const dungeon::Level& level, const std::string& title, DungeonLayers layers);

}  // namespace tycho::map
