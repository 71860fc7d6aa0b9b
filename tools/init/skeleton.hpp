#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/suite.hpp"
#include "tools/init/language.hpp"

namespace tycho::init {

struct Written {
  std::vector<std::string> files;  // From the folder.
  // Where the folder had a port already: the lines that its list file lacks, since no file is ever changed.
  std::string imports, entries;
};

// Writes a port of the modules into the folder, or adds them to the port that is there. It writes all or nothing, and
// replaces no file. Throws CannotRun.
Written write_skeleton(const conformance::Suite& suite, const Language& language,
                       const std::vector<std::string>& modules, const std::filesystem::path& folder);

}  // namespace tycho::init
