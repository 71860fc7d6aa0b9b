#include "conformance/runner/drive/wire_log.hpp"

#include <fmt/format.h>

#include <utility>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

const OutputKind wire_log_output{"a wire log",
                                 [](std::string_view head) { return head.starts_with("1 > {\"hello\""); }};

WireLog::WireLog(const std::string& path) : path_(path == "-" ? "/dev/stderr" : path) {
  if (path_.empty()) return;
  require_replaceable(path_, wire_log_output);
  write_file(path_, "");
}

void WireLog::add(int adapter, char direction, std::string_view text) {
  if (path_.empty()) return;
  for (const std::string& line : split_lines(text))
    unwritten_ += fmt::format("{} {} {}\n", adapter, direction, printable(line));
}

void WireLog::flush() {
  if (!unwritten_.empty()) append_to_file(path_, std::exchange(unwritten_, {}));
}

}  // namespace tycho::conformance
