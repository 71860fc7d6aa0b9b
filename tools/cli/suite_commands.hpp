#pragma once

#include <string>
#include <vector>

#include "tools/cli/command.hpp"

namespace tycho::cli {

// The command line, split at its first "--". What follows that belongs to the adapter, whatever it looks like.
struct Invocation {
  std::string program;
  std::vector<std::string> words;
  std::vector<std::string> adapter;
};

// check, prove, record and serve.
void add_suite_commands(Command& tycho, const Invocation& invocation);
void add_spec_command(Command& tycho);

}  // namespace tycho::cli
