#pragma once

#include <vector>

#include "tycho/city/city.hpp"
#include "tycho/city/transport.hpp"

// Where a traveller starts, finds Wildcards and spends them (spec/city-wildcards.md).
namespace tycho::city {

// It sells one level of one transport: 1 unlocks it, 2 and 3 speed it up.
struct Office {
  Transport transport;
  int level;
  int price;  // In Wildcards.
  Position at;
};

// No two are at the same building.
struct Sites {
  Position start;
  std::vector<Office> offices;      // Level 1 of each of lockable_transports, then level 2, then level 3.
  std::vector<Position> wildcards;  // As many for each office, in that order, as its price.
};
Sites sites(const City& city);

}  // namespace tycho::city
