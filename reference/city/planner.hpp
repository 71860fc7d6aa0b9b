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

// A run of legs by one transport, as a person would be told it. Crossings count as walking.
struct Stage {
  Transport by;
  Place from, to;
  int time;
};
std::vector<Stage> stages(const Journey& journey);

}  // namespace tycho::city
