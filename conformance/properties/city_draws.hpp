#pragma once

#include "conformance/judges/city_model.hpp"
#include "conformance/runner/draw.hpp"

// Parts of random city cases. They aim at edges, corners, far ends, stops and centres.
namespace tycho::conformance::city_draws {

// A seed, and a size up to `largest`.
Value given(Draw& draw, int largest);
// It may not exist.
city_model::Spot any_position(Draw& draw, const city_model::Town& town);
city_model::Spot building(Draw& draw, const city_model::Town& town);
city_model::Spot place(Draw& draw, const city_model::Town& town);
Value levels(Draw& draw);
// Every transport unlocked.
Value all_unlocked();
const char* direction(Draw& draw);

}  // namespace tycho::conformance::city_draws
