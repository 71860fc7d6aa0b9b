#pragma once

#include "conformance/runner/property.hpp"

namespace tycho::conformance::tiles {

// Calls on the entity map of the `entities.` ops.
void add_entity_calls(Draw& draw, Case& test);

Property entity_map_property();

}  // namespace tycho::conformance::tiles
