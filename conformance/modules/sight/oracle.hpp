#pragma once

#include <vector>

#include "conformance/modules/common/tiles.hpp"

// Sight by closed formulas, a tile at a time, where the reference walks.
namespace tycho::conformance::tiles {

Tiles circle_by_roots(Tile centre, int radius);
Tiles disc_by_rows(Tile centre, int radius);
// The twin rounds every half the other way.
std::vector<Tile> line_by_division(Tile from, Tile to, bool twin = false);
Tiles seen_from(const Map& map, Tile eye, int radius);

}  // namespace tycho::conformance::tiles
