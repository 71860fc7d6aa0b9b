#pragma once

#include <vector>

#include "tycho/grid/grid.hpp"

namespace readme {

extern int w, h, wall, road;
extern std::vector<int> tiles;
extern tycho::grid::Grid world;

}  // namespace readme
