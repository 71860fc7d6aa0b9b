#pragma once

#include <cstdint>
#include <string>

#include "tools/play/terminal.hpp"

namespace tycho::play {

// A building as someone enters it.
struct FloorVisit {
  std::string address;
  std::uint32_t seed = 0;  // The building's.
  int floors = 1;
  int first_storey = 0;  // Where they come in: 0 from the street, floors − 1 from a helipad.
  int staircases = 1, elevators = 1;
  bool has_tube = false, has_hub_transport = false;  // Unlocked with Wildcards.
};

// Walks the building's floors until the player leaves, with Q or Escape. Answers the seconds of game time spent.
// Its title row holds the address and "floor N of M".
std::int64_t walk_floors(Terminal& terminal, const FloorVisit& visit);

}  // namespace tycho::play
