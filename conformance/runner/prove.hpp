#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "conformance/runner/run.hpp"

namespace tycho::conformance {

struct ProveOptions : RunOptions {
  std::optional<std::uint32_t> seed;  // Left out, it is 1, or random in a soak.
  int runs = 0;                       // 0 for each property's own number.
  double soak_seconds = 0;
  double shrink_seconds = 30;
  std::string save;  // Empty for the reports' folder.
  bool branches = false;
};

// `tycho prove`. Answers the exit code, or throws CannotRun.
int prove(const Suite& suite, const ProveOptions& options, Subject& reference);

}  // namespace tycho::conformance
