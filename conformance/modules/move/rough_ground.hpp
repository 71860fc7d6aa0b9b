#pragma once

#include "conformance/runner/case.hpp"
#include "conformance/runner/shrink/draw.hpp"

// Levels and scripts that bring on the mended steps of spec/move-mended.md, and the plain steps next to them.
namespace tycho::conformance {

// Thin solids, tiles, stairs in several parts, ladders by walls, bodies of any size, and long steps.
void draw_rough_run(Draw& draw, Case& test);
// Hops up a slope, perhaps under a roof.
void draw_stair_run(Draw& draw, Case& test);
// A body put among solids with no care, and one step of no time.
void draw_buried_body(Draw& draw, Case& test);

}  // namespace tycho::conformance
