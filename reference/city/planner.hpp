#pragma once

#include <optional>
#include <vector>

#include "tycho/city/rides.hpp"

namespace tycho::city {

struct Journey {
  Place from;
  int time = 0;
  std::vector<Ride> legs;  // Each starts where the one before ended.
};

// A quickest journey by what is unlocked; empty if there is none. Refuses a place that does not exist.
std::optional<Journey> plan(const City& city, Place from, Place to, const Levels& levels);

}  // namespace tycho::city
