#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

// A rule's id in square brackets, in a comment of the source.
struct Citation {
  std::string rule;
  std::string place;  // "reference/grid/grid.cpp:12"
};

// Those of the folder's sources, tests aside. Places are written from `shown_as`.
std::vector<Citation> citations_in(const Suite& suite, const std::filesystem::path& folder,
                                   const std::string& shown_as);

// Each rule without an example, a case or a citation; each op without a rule or a case; each id that is unknown or
// used twice; each malformed call and unrecorded step.
std::vector<std::string> coverage_gaps(const Suite& suite, const std::vector<Case>& cases,
                                       const std::vector<Citation>& citations);

}  // namespace tycho::conformance
