#pragma once

#include "conformance/runner/case.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance {

// The numbers of the spec's examples.
Value usual_numbers();
// At rest in the air, facing right.
Value body_at(double x, double y);
// Mostly at or beside the thresholds of the stick.
Value draw_controls(Draw& draw);

// Scripts over every op and option, with the space built close round the body so that one step meets it.
void draw_platform_script(Draw& draw, Case& test);
void draw_topdown_script(Draw& draw, Case& test);

}  // namespace tycho::conformance
