#include "conformance/modules/district/core_links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace tycho::conformance::districts {
namespace {

int opposite_of(int longitude) { return longitude == -180 ? -180 : -longitude; }

}  // namespace

CoreLinks::CoreLinks(Trial& trial, std::size_t last_step) : trial_(trial) {
  for (step_ = 0; step_ <= last_step; ++step_) {
    const bool of_ring = trial.op(step_) == "cores";
    if (!of_ring && trial.op(step_) != "core") continue;
    if (step_ < last_step && is_refusal(trial.raw_result(step_))) continue;
    const Value& args = trial.args(step_);
    const int latitude = args.coordinate(0), longitude = of_ring ? 0 : args.coordinate(1);
    const std::int64_t seed = given_at(trial.test, step_).whole("seed", 0);
    if (std::abs(latitude) > 90 || longitude < -180 || longitude > 179) {
      trial.want(step_, any_refusal(), "district.map.range");
    } else if (of_ring) {
      read_ring(planet_of(args.whole(1, seed)), latitude);
    } else {
      read_one(planet_of(seed), latitude, longitude);
    }
  }
}

CoreLinks::Planet& CoreLinks::planet_of(std::int64_t seed) {
  const auto found = std::ranges::find(planets_, seed, &Planet::seed);
  return found == planets_.end() ? planets_.emplace_back(Planet{seed}) : *found;
}

void CoreLinks::read_one(Planet& planet, int latitude, int longitude) {
  const bool linked = !trial_.result(step_).is_null();
  if (linked) trial_.want(step_, list({-latitude, opposite_of(longitude)}), "district.core.opposite");
  note(planet, latitude, longitude, linked);
}

void CoreLinks::read_ring(Planet& planet, int latitude) {
  const std::vector<Value>& listed = trial_.result(step_).items();
  std::array<bool, 360> linked{};
  int least = -180;
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const int longitude = listed[index].as_integer();
    if (longitude < least || longitude > 179) {
      trial_.fail(step_, "district.core.ring",
                  fmt::format("[{}] is {}, but longitudes must rise from -180 to 179", index, longitude));
    }
    linked[longitude + 180] = true;
    least = longitude + 1;
  }
  for (int index = 0; index < 360; ++index) note(planet, latitude, index - 180, linked[index]);
}

void CoreLinks::note(Planet& planet, int latitude, int longitude, bool linked) {
  if (linked && latitude == 0 && longitude == opposite_of(longitude)) {
    trial_.fail(step_, "district.core.self",
                fmt::format("(0, {}) is its own opposite, and so must have no core link", longitude));
  }
  const auto require_agreement = [&](int other_latitude, int other_longitude, const char* rule) {
    const Claim& earlier = planet.rings[other_latitude][other_longitude + 180];
    if (!earlier.asked || earlier.linked == linked) return;
    trial_.fail(
        step_, rule,
        fmt::format("({}, {}) has {} core link, but step {} gave ({}, {}) {}", latitude, longitude, linked ? "a" : "no",
                    earlier.step + 1, other_latitude, other_longitude, linked ? "none" : "one"));
  };
  require_agreement(latitude, longitude, "district.core.seeded");
  require_agreement(-latitude, opposite_of(longitude), "district.core.both-ways");
  planet.rings[latitude][longitude + 180] = {true, linked, static_cast<std::uint32_t>(step_)};
}

}  // namespace tycho::conformance::districts
