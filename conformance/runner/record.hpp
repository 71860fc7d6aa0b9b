#pragma once

#include <filesystem>

#include "conformance/runner/drive/adapter_pool.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

// `tycho record`: gives each step that has no want or judge the adapter's answer. A case that fails what it already
// has is reported and left alone. Answers the exit code, or throws CannotRun.
int record(const Suite& suite, const std::filesystem::path& path, const AdapterOptions& adapter);

}  // namespace tycho::conformance
