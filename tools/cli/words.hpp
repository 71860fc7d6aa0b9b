#pragma once

#include <string>
#include <vector>

namespace tycho::cli {

// Splits a flag's value at spaces, with a POSIX shell's quotes and backslashes. Nothing is expanded. Throws CannotRun.
std::vector<std::string> words_in(const std::string& flag, const std::string& command);

}  // namespace tycho::cli
