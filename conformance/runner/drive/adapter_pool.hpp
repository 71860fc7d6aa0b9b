#pragma once

#include <memory>
#include <string>
#include <vector>

#include "conformance/runner/drive/subject.hpp"

namespace tycho::conformance {

struct AdapterOptions {
  std::vector<std::string> command;
  int jobs = 1;
  double timeout = 30;   // Seconds, for the hello.
  std::string wire_log;  // A file, or "-" for standard error.
};

// Long-lived adapters, up to `jobs` at a time, each with one case in hand. One that breaks down is replaced.
// Throws CannotRun, here or in `run`, for an adapter that will not start or does not say hello.
std::unique_ptr<Subject> start_adapters(const AdapterOptions& options);

}  // namespace tycho::conformance
