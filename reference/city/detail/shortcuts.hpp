#pragma once

#include <array>
#include <vector>

#include "tycho/city/rides.hpp"

namespace tycho::city::detail {

// The quickest rides from a place in an inner block to its helipad, or to one of the first places in the next blocks.
// Each x and y is relative to the block.
struct Shortcut {
  Ride whole;  // As one ride, by the transport of the last leg.
  std::vector<Ride> legs;
};

// The inner blocks, those not on the city's edge, have the same rides but for flights. So one search serves them all.
class Shortcuts {
 public:
  explicit Shortcuts(const Levels& levels) : levels_(levels) {}

  // From any place of an inner block but its helipad. They are searched for when first needed.
  const std::vector<Shortcut>& from(Place place);

 private:
  Levels levels_;
  std::array<std::array<std::vector<Shortcut>, block_buildings>, 3> by_track_and_spot_;
};

// The same ride, that many blocks away.
inline Ride shifted(Ride ride, int dx, int dy) {
  ride.to.x += dx;
  ride.to.y += dy;
  return ride;
}

}  // namespace tycho::city::detail
