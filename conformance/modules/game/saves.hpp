#pragma once

#include <vector>

#include "conformance/modules/dungeon/graph.hpp"
#include "conformance/runner/case.hpp"

namespace tycho::conformance::tiles {

// The JSON in a save. Objects unless the bytes are a zlib stream of an object with a format number.
Value save_contents(Bench bench, const Value& bytes);

// Ways to spoil a save, whatever its format, so that it must be refused.
const std::vector<Alteration>& save_alterations();

}  // namespace tycho::conformance::tiles
