#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"

namespace tycho::cli {

bool takes_adapter(const std::string& command);

// Runs the action of the command that the words name. Answers its exit code, or 2 for bad usage.
int parse_and_run(const std::vector<std::string>& words, const std::string& description, const std::string& version,
                  const std::function<void(Command&)>& add_commands);

}  // namespace tycho::cli
