#pragma once

#include <functional>
#include <string>
#include <vector>

#include "conformance/runner/report/outcome.hpp"
#include "conformance/runner/shrink/reducer.hpp"

namespace tycho::conformance {

// The experiments that a diagnosis may make. None changes an outcome.
struct Lab {
  Bench bench;
  double seconds;                               // For all of them together.
  std::function<bool(const Case&)> may_borrow;  // Which of the suite's cases may be run as evidence.
};

// Groups what fails the run by its likely cause, the one that explains most first. Unsupported calls are left out,
// unless they depart from the expectations. An example that was shrunk here has its new case in `shrunk`, not yet
// saved.
std::vector<Diagnosis> diagnose(const Lab& lab, const Results& results);

}  // namespace tycho::conformance
