#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "conformance/runner/drive/subject.hpp"

namespace tycho::conformance {

// The cases that a fresh adapter must be sent first, for `test` to fail again: none if it fails alone, else as few of
// `earlier` as are found in a short time. Nothing if it does not fail again at all.
std::optional<std::vector<SharedCase>> history_needed(Subject& subject, const Case& test,
                                                      const std::vector<SharedCase>& earlier, double timeout,
                                                      const std::function<bool(const Reply&)>& fails);

}  // namespace tycho::conformance
