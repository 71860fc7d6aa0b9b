#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::districts {

// What the `core` and `cores` steps of a case say, each checked against those before it.
class CoreLinks {
 public:
  CoreLinks(Trial& trial, std::size_t last_step);

  struct Claim {
    bool asked = false, linked = false;
    std::uint32_t step = 0;
  };
  using Ring = std::array<Claim, 360>;  // By index.
  struct Planet {
    std::int64_t seed;
    std::map<int, Ring> rings;  // By latitude.
  };
  // In the order in which the case first asks about them.
  const std::vector<Planet>& planets() const { return planets_; }

 private:
  Planet& planet_of(std::int64_t seed);
  void read_one(Planet& planet, int latitude, int longitude);
  void read_ring(Planet& planet, int latitude);
  void note(Planet& planet, int latitude, int longitude, bool linked);

  Trial& trial_;
  std::size_t step_ = 0;
  std::vector<Planet> planets_;
};

// Holds the links that the steps so far show to the tests of `district.core.chance`, `.independent` and `.seeded`.
void check_core_chance(Trial& trial, std::size_t last_step);

}  // namespace tycho::conformance::districts
