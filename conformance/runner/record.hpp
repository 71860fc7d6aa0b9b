#pragma once

#include <string>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

struct RecordOptions {
  std::string file;
  AdapterOptions adapter;
  bool exact = false;  // A want for each answer, and no judge.
  bool again = false;  // Over what was recorded before, too.
};

// `tycho record`: gives each step that has no want or judge the adapter's answer. A case that fails what it keeps is
// reported and left alone. Answers the exit code, or throws CannotRun.
int record(const Suite& suite, const RecordOptions& options);

}  // namespace tycho::conformance
