#pragma once

#include <optional>

#include "conformance/runner/judge/cause.hpp"
#include "conformance/runner/shrink/attempt.hpp"

namespace tycho::conformance {

// What experiments on a fixed case need.
struct Bench {
  const Suite& suite;
  Subject& subject;
  Subject& reference;
  double timeout;
};

// Shrinks a fixed case that goes wrong at `step` with `cause`, by dropping steps, items of lists and options. No number
// is changed. The reference says what is right of each smaller case, as it does for `record`. Answers nothing if even
// the whole case, so judged, does not go wrong in that op.
std::optional<Attempt> reduced(const Bench& bench, const Case& test, std::size_t step, const Cause& cause,
                               const Budget& budget);

}  // namespace tycho::conformance
