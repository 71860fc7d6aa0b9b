#pragma once

#include "tycho/common/random.hpp"
#include "tycho/floor/plan.hpp"

// The steps of `generate` after the first. Each needs those before it.
namespace tycho::floor {

void attach_hallways(Plan& plan, const Favours& favours, Random& random);
void settle_ends(Plan& plan, const Favours& favours, Random& random);
void place_hubs(Plan& plan, const Building& building, Random& random);

}  // namespace tycho::floor
