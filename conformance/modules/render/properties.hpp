#pragma once

#include <vector>

#include "conformance/runner/property.hpp"

// One function a file.
namespace tycho::conformance::render {

std::vector<Property> identities();
std::vector<Property> random_frames();
std::vector<Property> spellings();
std::vector<Property> gauges();
std::vector<Property> echoes();

}  // namespace tycho::conformance::render
