#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tycho/city/place.hpp"

namespace tycho::play {

// A district of a planet.
struct Whereabouts {
  std::uint32_t planet_seed = 1;
  int latitude = 0, longitude = 0;
};

struct Departure {
  city::Link link;
  Whereabouts to;
};

// Each train, VHST and core link that the district has.
std::vector<Departure> departures(const Whereabouts& from);
// "district 30, -5 (charm 0)"
std::string describe(const Whereabouts& where);

}  // namespace tycho::play
