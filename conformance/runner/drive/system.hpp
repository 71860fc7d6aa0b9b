// All that the command does differently on Linux and on other POSIX systems, and what POSIX has no call for.
#pragma once

#include <filesystem>
#include <string>

namespace tycho::conformance {

// The running program's own file.
std::filesystem::path own_program();

// "11, SIGSEGV (Segmentation fault)"
std::string signal_text(int signal);

// From now on, each watched process group is killed when this program ends, by a signal too. On Linux, so is whatever
// an adapter starts outside its group. Also ignores SIGPIPE, so that an adapter's death is an error and not ours.
void kill_adapters_on_exit();

void watch_group(int leader);
// Kills what is left of the group, and stops watching it.
void end_group(int leader);

}  // namespace tycho::conformance
