#pragma once

#include <compare>
#include <string>
#include <vector>

#include "conformance/runner/drive/subject.hpp"
#include "conformance/runner/judge/judging.hpp"

// What tells one failure from another.
namespace tycho::conformance {

// The same bug gives the same cause in different cases.
struct Cause {
  Status status = Status::passed;
  std::string op;     // Empty for a breakdown at no known step.
  std::string place;  // In the result; for a crash, how the adapter ended.
  std::string rule;

  auto operator<=>(const Cause&) const = default;
  // "failed, get, .x1, grid.dirty.bounds"
  std::string text() const;
};

Cause cause_of(const Suite& suite, const Case& test, const Finding& fault);
// Of the breakdown, or else the first fault, or else the unsupported step.
Cause cause_of(const Suite& suite, const Case& test, const Reply& reply, const Judgement& judgement);

// A short digest of all that went wrong in one case: of the answer at the first wrong step, and after a dot, of the
// other answers that were not shown to be right. The wording of a refusal is left out, as are a picture's right pixels.
std::string pin_of(const Case& test, const Reply& reply, const Judgement& judgement);

}  // namespace tycho::conformance
