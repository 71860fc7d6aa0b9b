#pragma once

#include <string>
#include <vector>

#include "conformance/runner/run.hpp"

namespace tycho::conformance {

struct CheckOptions : RunOptions {
  std::vector<std::string> cases;  // Empty for the suite's own.
  bool print_request = false;
};

// `tycho check`. Answers the exit code, or throws CannotRun.
int check(const Suite& suite, const CheckOptions& options, Subject& reference);

}  // namespace tycho::conformance
