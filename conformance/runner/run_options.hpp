#pragma once

#include <string>
#include <vector>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/report/recorder.hpp"

namespace tycho::conformance {

// What `check` and `prove` share.
struct RunOptions {
  Selection selection;
  AdapterOptions adapter;
  ReportOptions reports;
  // For the commands that a failure prints: how this program was called, and the words that name the same adapter.
  std::string program = "tycho";
  std::vector<std::string> subject_words;

  std::string again(std::vector<std::string> words, Level level) const;
};

}  // namespace tycho::conformance
