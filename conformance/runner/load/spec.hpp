#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

struct Rule {
  std::string id;
  Level level = Level::must;
  std::string page;  // "spec/grid.md"
  std::string claim;
  std::string example;
};

// The rules of every page in the folder, in order. A rule is a block quote that opens with its id in bold code.
// Throws CannotRun for one that does not parse.
std::vector<Rule> read_rules(const std::filesystem::path& folder);

}  // namespace tycho::conformance
