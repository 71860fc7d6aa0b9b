#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// Every kind of PNG gives its stored samples: no gamma is applied. Throws CannotRun.
Picture decode_png(std::string_view bytes);
std::string encode_png(const Picture& picture);
Picture read_png(const std::filesystem::path& path);

}  // namespace tycho::conformance
