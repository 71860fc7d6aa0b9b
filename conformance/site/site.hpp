#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "conformance/runner/coverage.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::site {

// What a site is made from, besides the files of the spec.
struct Material {
  const conformance::Suite& suite;
  std::vector<conformance::Case> cases;  // With their pictures unread.
  std::vector<conformance::Citation> citations;
};

// Returns the number of pages. Throws CannotRun, before it writes any, if another kind of file is in the way of one.
std::size_t write_site(const Material& material, const std::filesystem::path& folder);

}  // namespace tycho::site
