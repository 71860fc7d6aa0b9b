#pragma once

#include "conformance/modules/city/model.hpp"
#include "conformance/runner/shrink/draw.hpp"

// Parts of random city cases. They aim at edges, corners, far ends, stops and centres.
namespace tycho::conformance::city_draws {

// A seed, and a size up to `largest`.
Value given(Draw& draw, int largest);
// It may not exist.
city_model::Place any_position(Draw& draw, const city_model::Town& town);
city_model::Place building(Draw& draw, const city_model::Town& town);
city_model::Place place(Draw& draw, const city_model::Town& town);
Value levels(Draw& draw);
const char* direction(Draw& draw);
// Mostly an address that a city of that size may have, in any capitals; else one that is spoilt as a parser might
// allow.
std::string address_text(Draw& draw, const city_model::Town& town);

}  // namespace tycho::conformance::city_draws
