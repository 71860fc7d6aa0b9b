#pragma once

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::tiles {

// Any right play at every step up to this one, and what holds only over the games of many seeds.
void judge_games(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::tiles
