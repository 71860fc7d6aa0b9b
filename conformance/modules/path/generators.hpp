#pragma once

#include "conformance/modules/path/terrain.hpp"
#include "conformance/runner/shrink/draw.hpp"

// What the properties of `path` generate.
namespace tycho::conformance::path {

// Searches between open tiles, with no more than walls, costs and a diagonal: what any pathfinder has.
void draw_plain_searches(Draw& draw, Case& test);
// With climbs, snapping, caps at their thresholds, and calls made again.
void draw_full_searches(Draw& draw, Case& test);
void draw_distance_calls(Draw& draw, Case& test);
void draw_nears(Draw& draw, Case& test);
// Small graphs, rich in ties.
void draw_routes(Draw& draw, Case& test);
void draw_every_op(Draw& draw, Case& test);

}  // namespace tycho::conformance::path
