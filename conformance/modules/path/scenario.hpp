#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

inline constexpr std::size_t scenarios_per_case = 100;
inline constexpr std::size_t max_scenarios = 1 << 20;
inline constexpr std::size_t max_scenario_tiles = 1 << 23;  // In all the maps of one file.

// A Moving AI `.scen` file as cases of the module `path` (spec/path.md). Throws CannotRun, naming the file and the
// line.
std::vector<Case> load_scenarios(const std::filesystem::path& path);

}  // namespace tycho::conformance
