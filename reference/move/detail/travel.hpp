#pragma once

#include "tycho/move/detail/hull.hpp"
#include "tycho/move/platform.hpp"

namespace tycho::move {

// Phases 8 to 10 of a step, with their mends: the body goes where its speed takes it. `dropped` says that phase 6 has
// just let it through a way. [move.mend.solids] [move.mend.ways]
void travel(const Hull& hull, const PlatformOptions& options, Body& body, double dt, bool dropped);

// Puts the body on the ground at that height.
void stand_at(Body& body, double y);

}  // namespace tycho::move
