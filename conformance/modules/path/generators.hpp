#pragma once

#include "conformance/modules/path/terrain.hpp"
#include "conformance/runner/shrink/draw.hpp"

// What the properties of `path` generate.
namespace tycho::conformance::path {

// Searches between open tiles, with no more than walls, costs and a diagonal: what any pathfinder has.
void draw_plain_searches(Draw& draw, Case& test);
// With climbs, snapping, caps at the thresholds of the case's level, and calls made again.
void draw_full_searches(Draw& draw, Case& test);
// Steps that cost under 1, and diagonals under 1 or over 2.
void draw_cheap_searches(Draw& draw, Case& test);
void draw_distance_calls(Draw& draw, Case& test);
void draw_nears(Draw& draw, Case& test);
// Small graphs, rich in ties. At lockstep some links must be refused.
void draw_routes(Draw& draw, Case& test);
void draw_every_op(Draw& draw, Case& test);

}  // namespace tycho::conformance::path
