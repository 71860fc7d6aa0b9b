#pragma once

#include "conformance/runner/judge/trial.hpp"

// The judges that spec/city*.md describes. Properties use them too.
namespace tycho::conformance::city_judges {

void rides(Trial& trial, std::size_t step, const Value& parameters);
// Checks the legs, and their sum against `time` where that is given.
void journey(Trial& trial, std::size_t step, const Value& parameters);
void streets(Trial& trial, std::size_t step, const Value& parameters);
// For `address` and `locate`, after a `streets`.
void address(Trial& trial, std::size_t step, const Value& parameters);
void building(Trial& trial, std::size_t step, const Value& parameters);
void city_seed(Trial& trial, std::size_t step, const Value& parameters);
// For `start`, and for `offices` and `wildcards` after it.
void sites(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::city_judges
