#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

// What has failed, and has not passed since: the cases, or the properties.
struct LastFailed {
  std::optional<std::uint32_t> seed;        // Of properties.
  std::map<std::string, std::size_t> runs;  // By id: for a property, the runs that it takes to fail.
};

// `noun` is that of the results. Empty where there is no record, or none that can be read.
LastFailed read_last_failed(const std::filesystem::path& folder, const std::string& noun);
// Adds the run's failures, and drops what it has shown to be mended. Throws CannotRun.
void update_last_failed(const std::filesystem::path& folder, const Results& results);

}  // namespace tycho::conformance
