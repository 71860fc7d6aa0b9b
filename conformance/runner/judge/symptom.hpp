#pragma once

#include <optional>
#include <set>
#include <string>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// How a wrong answer differs from the right one, in terms that hold across cases.
struct Symptom {
  std::set<std::string> places;  // The keys that differ, with no indexes: ".legs.time".
  std::string manner;            // "by a single float's rounding". Empty where no pattern is seen.
  std::optional<double> amount;  // For the "{}" of a manner, where it varies a little from case to case.
  bool is_of_picture = false;    // Then the manner is such as "{}% dark".
  std::string rule;              // The one that such a difference nearly always breaks, if there is one.
};

Symptom symptom_of(const Value& want, const Value& got);
// Of an answer that a judge turned down, with no want to lay beside it.
Symptom symptom_of(const Value& got);

}  // namespace tycho::conformance
