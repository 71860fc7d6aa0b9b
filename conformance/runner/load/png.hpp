#pragma once

#include <filesystem>

#include "conformance/runner/case.hpp"
#include "tycho/pixels/png.hpp"

namespace tycho::conformance {

// Throws CannotRun, naming the file.
Picture read_png(const std::filesystem::path& path);

}  // namespace tycho::conformance
