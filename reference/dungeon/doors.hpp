#pragma once

#include <vector>

#include "tycho/common/random.hpp"
#include "tycho/common/wall_map.hpp"
#include "tycho/dungeon/options.hpp"

namespace tycho::dungeon {

// The tiles where a passage opens into a tee, in reading order.
std::vector<Tile> door_sites(const WallMap& map);

// A share of the sites, with no two side by side, in reading order.
std::vector<Tile> draw_doors(const WallMap& map, Range<double> share, Random& random);

// A number from the range, evenly.
double draw_share(Range<double> share, Random& random);

}  // namespace tycho::dungeon
