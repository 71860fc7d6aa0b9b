#pragma once

#include <string>
#include <vector>

#include "conformance/runner/diagnose/clue.hpp"
#include "conformance/runner/diagnose/wording.hpp"

namespace tycho::conformance {

// All that failures are weighed against.
struct Background {
  const Suite& suite;
  Wording wording;
  Passes passes;
};

// The rules that one bug behind all these failures may break, the likeliest first. `shrunk`, if there is one, is what
// shrinking left of one of them.
std::vector<std::string> suspects(const Background& background, const Clues& clues, const Clue* shrunk = nullptr);

}  // namespace tycho::conformance
