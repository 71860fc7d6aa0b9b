#pragma once

#include "conformance/runner/judge/trial.hpp"

// The judges that spec/city*.md describes. Properties use them too.
namespace tycho::conformance::city_judges {

void rides(Trial& trial, std::size_t step, const Value& parameters);
// Checks the legs, and their sum against `time` where that is given.
void journey(Trial& trial, std::size_t step, const Value& parameters);

// Judges, from one step to another, all that a seed decides and all that the traveller does. The steps before the first
// only tell what the implementation has chosen.
void follow(Trial& trial, std::size_t first_step, std::size_t last_step);
// Follows every step so far, and then holds what the seeds decided to the tests of chance.
void census(Trial& trial, std::size_t last_step);

}  // namespace tycho::conformance::city_judges
