#include "conformance/runner/load/png.hpp"

#include "conformance/runner/load/files.hpp"

namespace tycho::conformance {

Picture read_png(const std::filesystem::path& path) {
  try {
    return decode_png(read_file(path));
  } catch (const BadPng& error) {
    throw CannotRun(path.string() + ": " + error.what());
  }
}

}  // namespace tycho::conformance
