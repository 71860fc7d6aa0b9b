#pragma once

#include <cstddef>

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::path {

// Whether a call of `route` has several cheapest routes that only the rounding of their sums could part.
bool hangs_on_rounding(const Case& test, std::size_t step);

// The judge `route`.
void judge_route(Trial& trial, std::size_t step, const Value& parameters);

}  // namespace tycho::conformance::path
