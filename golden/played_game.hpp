#pragma once

#include <vector>

#include "tycho/move/platform.hpp"

// The game behind the played scene. It knows nothing of drawing.
namespace tycho::golden {

inline constexpr int columns = 27, rows = 15, tile_px = 12;

// '#' is rock, and so is all outside. '=' is a plank, 'H' a ladder and 'T' its top. 'w' is where a wisp starts, and
// 't', 'c', 'm' and '$' are a torch, a crystal, a mushroom and a chest.
char level_at(int x, int y);

struct Moment {
  move::Body runner;
  std::vector<collide::Point> wisps;  // At whole px.
};

// A moment for each sixtieth of a second. It ends while the runner leaps from the upper plank.
std::vector<Moment> play_game();

}  // namespace tycho::golden
