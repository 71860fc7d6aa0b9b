#pragma once

#include "conformance/runner/property.hpp"

namespace tycho::conformance::city_seeds {

// Of what a seed decides: that it is spread, that it changes with the city, and that it changes with nothing else.
std::vector<Property> properties();

}  // namespace tycho::conformance::city_seeds
