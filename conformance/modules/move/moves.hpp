#pragma once

#include <cstddef>

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance {

// Far more than the rounding error of positions and speeds in the thousands.
inline constexpr double move_slack = 1e-9;

// Calls `visit(step, before, after)` with the body round each `step` or `topdown`, for a script that has only one of
// those ops.
template <typename Visit>
void for_each_move(Trial& trial, Visit visit) {
  Value before = trial.test.given["body"];
  for (std::size_t step = 0; step < trial.size(); ++step) {
    if (trial.op(step) != "step" && trial.op(step) != "topdown") continue;
    const Value& after = trial.result(step);
    visit(step, before, after);
    before = after;
  }
}

}  // namespace tycho::conformance
