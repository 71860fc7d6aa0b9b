#pragma once

#include <string>
#include <vector>

#include "tools/map/drawing.hpp"
#include "tycho/floor/plan.hpp"

namespace tycho::map {

using Layout = std::vector<std::vector<Point>>;  // As [hallway][along].

// Where to draw each point, in bays from the top left. A floor has no shape of its own, so this
// looks for one in which distances are near to those walked. The floor must be connected.
Layout lay_out(const floor::Floor& floor);

// Hallways with their rooms, junctions and hubs, beside a key.
Sheet floor_sheet(const floor::Plan& plan, const std::string& title);

// For Graphviz: a node for each junction and dead end, and an edge for each stretch of hallway between two.
std::string floor_dot(const floor::Plan& plan);

}  // namespace tycho::map
