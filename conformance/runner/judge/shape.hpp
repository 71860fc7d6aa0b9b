#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/suite.hpp"

// Holds calls and results to the declared interface: kinds, keys and counts, never ranges.
namespace tycho::conformance {

// Where a result is not of the shape, for a person. Empty if it is.
std::vector<std::string> misshapen_parts(const Shape& shape, const Value& result);

// A mistake in writing a case.
struct Slip {
  std::optional<std::size_t> step;  // From 0. Left out, it is in `given`.
  std::string text;                 // Names the file, the case, the step and the key.
};
std::vector<Slip> slips_in(const Suite& suite, const Case& test);
// Adds a remark for each, unless the case is the suite's own, which has them only on purpose.
void point_out_slips(const Suite& suite, const Case& test, std::vector<std::string>& remarks);
// Throws CannotRun, with all of them, if the cases have any.
void require_no_slips(const Suite& suite, const std::vector<Case>& cases);

// "x, y, r?, name…", with "; or " between forms.
std::string signature_of(const Op& op);

}  // namespace tycho::conformance
