#pragma once

#include <set>
#include <vector>

#include "tycho/common/map_view.hpp"

namespace tycho::sight {

// What the eye sees, in reading order. Walls are opaque. Those just outside the map are seen like any other.
std::vector<Tile> visible(const MapView& map, Tile eye, int radius);

// Every tile that has been seen.
using Revealed = std::set<Tile>;

// Adds what the eye sees, and answers the tiles that are new, in reading order.
std::vector<Tile> reveal(Revealed& revealed, const MapView& map, Tile eye, int radius);

}  // namespace tycho::sight
