#pragma once

#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/case.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance {

// The numbers of the spec's examples.
Value usual_numbers();
// At rest in the air, facing right.
Value body_at(double x, double y);
// The stick at rest, and the button held.
Value still_controls(bool press);
// A source of square tiles from (0, 0) to (96, 96), none of which overlaps `spared`.
Value draw_tiles_round(Draw& draw, const scene::Rect& spared);
// Mostly at or beside the thresholds of the stick.
Value draw_controls(Draw& draw);

// Scripts over every op and option, with the space built close round the body so that one step meets it.
void draw_platform_script(Draw& draw, Case& test);
void draw_topdown_script(Draw& draw, Case& test);

}  // namespace tycho::conformance
