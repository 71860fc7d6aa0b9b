#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tycho::conformance {

// A row of a table "Where the original departs from its docs".
struct Departure {
  std::string page;                // "spec/grid.md"
  std::vector<std::string> cases;  // Patterns of the ids that show it.
  std::string behaviour;           // The original's.
  std::vector<std::string> rules;
};

// Those of every page in the folder that name cases.
std::vector<Departure> read_departures(const std::filesystem::path& folder);

}  // namespace tycho::conformance
