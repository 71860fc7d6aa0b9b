#pragma once

#include <string>
#include <vector>

#include "conformance/runner/diagnose/clue.hpp"

namespace tycho::conformance {

// What the failures have in common, for a person: "only .vy, always by a single float's rounding". Often nothing.
std::vector<std::string> in_common(const Clues& clues, const Passes& passes);

}  // namespace tycho::conformance
