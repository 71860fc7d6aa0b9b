#pragma once

#include <memory>
#include <string>
#include <vector>

#include "conformance/runner/drive/subject.hpp"

namespace tycho::conformance {

inline constexpr double usual_timeout = 30, usual_start_timeout = 60;

struct AdapterOptions {
  std::vector<std::string> command;
  int jobs = 1;
  double timeout = usual_timeout;  // Seconds for a case, and for an adapter to end.
  double start_timeout = 0;        // Seconds for the hello. 0 is the usual, or `timeout` if that is longer.
  std::string wire_log;            // A file, or "-" for standard error.
};

// Long-lived adapters, up to `jobs` at a time, each with one case in hand. One that breaks down is replaced.
// Throws CannotRun, here or in `run`, once no adapter is left and no other will start.
std::unique_ptr<Subject> start_adapters(const AdapterOptions& options);

}  // namespace tycho::conformance
