#pragma once

#include <vector>

#include "conformance/runner/diagnose/suspects.hpp"
#include "conformance/runner/load/departures.hpp"

namespace tycho::conformance {

// Parts the failures by the bug that likely lies behind them.
std::vector<Clues> grouped(const Background& background, const std::vector<Departure>& departures, Clues clues);

// The departure from that rule whose cases are among these failures. Null where there is none.
const Departure* departure_shown(const std::vector<Departure>& departures, const std::string& rule, const Clues& clues);

}  // namespace tycho::conformance
