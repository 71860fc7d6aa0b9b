#pragma once

#include <cstddef>
#include <filesystem>

#include "conformance/runner/module.hpp"

namespace tycho::conformance {

inline constexpr std::size_t max_scenarios = 1 << 20;
inline constexpr std::size_t max_scenario_tiles = 1 << 26;  // In all the maps of one file.

// A Moving AI `.scen` file as cases of the module `path` (spec/path-benchmarks.md). Throws CannotRun, naming the file
// and the line.
Imported load_scenarios(const std::filesystem::path& path);

}  // namespace tycho::conformance
