#pragma once

#include <cstdint>

#include "tycho/city/place.hpp"

namespace tycho::city::detail {

// A place that exists, in 4 bytes: a search holds hundreds of thousands.
class PackedPlace {
 public:
  PackedPlace() = default;
  explicit PackedPlace(const Place& place)
      : x_(static_cast<std::uint8_t>(place.x)),
        y_(static_cast<std::uint8_t>(place.y)),
        spot_(static_cast<std::uint8_t>(place.spot)),
        track_(place.track) {}

  Place unpacked() const { return {x_, y_, spot_, track_}; }

 private:
  std::uint8_t x_, y_, spot_;
  Track track_;
};

}  // namespace tycho::city::detail
