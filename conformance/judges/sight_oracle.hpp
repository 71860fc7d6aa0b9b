#pragma once

#include <vector>

#include "conformance/judges/wall_map.hpp"

// Sight by closed formulas, a tile at a time, where the reference walks.
namespace tycho::conformance::walls {

Spots circle_by_roots(Spot centre, int radius);
Spots disc_by_rows(Spot centre, int radius);
// The twin rounds every half the other way.
std::vector<Spot> line_by_division(Spot from, Spot to, bool twin = false);
Spots seen_from(const Map& map, Spot eye, int radius);

}  // namespace tycho::conformance::walls
