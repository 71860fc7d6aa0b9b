#pragma once

#include "conformance/runner/property.hpp"

namespace tycho::conformance::city_scripts {

// Random scripts over every op, beside the reference: one for each level.
std::vector<Property> properties();

}  // namespace tycho::conformance::city_scripts
