#pragma once

#include <string>
#include <string_view>

#include "conformance/runner/load/outputs.hpp"

namespace tycho::conformance {

extern const OutputKind wire_log_output;

// Each line sent, received and logged, after its adapter's number.
class WireLog {
 public:
  // An empty path logs nothing, and "-" is standard error. Throws CannotRun.
  explicit WireLog(const std::string& path);

  // It never throws, since libuv calls it.
  void add(int adapter, char direction, std::string_view text);
  // Throws CannotRun.
  void flush();

 private:
  std::string path_, unwritten_;
};

}  // namespace tycho::conformance
