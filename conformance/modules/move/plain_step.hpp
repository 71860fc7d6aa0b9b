#pragma once

#include <cstddef>
#include <string_view>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// A `step` by the ten phases of spec/move.md alone, as the original takes it.
struct PlainStep {
  Value result;
  // [move.mend.which] What makes it a mended step, or empty: "ladder", "start", "across", "follow", "vertical" or
  // "way".
  std::string_view fault;
};

// The case's step, from any body.
PlainStep plain_step(const Case& test, std::size_t step, const Value& body);

// The numbers at a step, after the `tune` calls before it.
Value numbers_at(const Case& test, std::size_t step);
// [move.platform.options]
const Value& default_platform_options();

}  // namespace tycho::conformance
