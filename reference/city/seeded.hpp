#pragma once

#include <cstdint>

#include "tycho/city/city.hpp"

// What a seed decides, apart from street names and Wildcards.
namespace tycho::city {

// [city.seed.repeatable] [city.seed.matters] Each random choice comes from a new stream that all its keys start. These
// are the first keys, so that no two things share one.
enum Stream : std::int32_t {
  city_stream = 1,
  street_stream = 2,
  site_stream = 3,
  building_stream = 4,
  corner_stream = 5
};

// The seed of a district's city. Refuses a latitude outside −90 to 90, and a longitude outside −180 to 179.
std::uint32_t city_seed(std::uint32_t planet_seed, int latitude, int longitude);

struct Building {
  int floors;
  int staircases, elevators;  // Promised to each of its floors.
  std::uint32_t seed;         // For its floor plans.
};
// Refuses a position that does not exist.
Building building(const City& city, Position position);

}  // namespace tycho::city
