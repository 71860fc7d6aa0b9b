#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <vector>

#include "tycho/district/district.hpp"

namespace tycho::district {
namespace {

// inRange grows with the size of the run, and every district should be as likely from the start.
int any_within(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

// [district.vhst.links] [district.vhst.dropped] [district.map.wrap] The oracle goes by train, a degree at a time.
RC_GTEST_PROP(DistrictLinks, AVhstLineEndsWhereSoManyTrainsDo, (bool northwards)) {
  const District home{any_within(-90, 90), any_within(-180, 179)};
  const bool eastwards = (vhst_direction(home) == Diagonal::north_east) == northwards;
  const Diagonal way = northwards ? (eastwards ? Diagonal::north_east : Diagonal::north_west)
                                  : (eastwards ? Diagonal::south_east : Diagonal::south_west);
  std::vector<Heading> trains(30, northwards ? Heading::north : Heading::south);
  trains.insert(trains.begin() + any_within(0, 30), 5, eastwards ? Heading::east : Heading::west);

  for (std::optional<District> at = home; at;) {
    const std::optional<District> by_vhst = vhst(*at, way);
    for (const Heading heading : trains) at = at ? train(*at, heading) : std::nullopt;
    RC_ASSERT(by_vhst == at);
  }
}

// [district.core.opposite] [district.core.both-ways] Trains the other way from [0, 0] lead to a district's opposite.
RC_GTEST_PROP(DistrictLinks, ACoreLinkJoinsTheEndsOfOppositeTrips, (std::uint32_t seed)) {
  District here, there;
  for (int trips = any_within(1, 12); trips > 0; --trips) {
    const int heading = any_within(0, 3);
    for (int degrees = any_within(1, 100); degrees > 0; --degrees) {
      here = train(here, headings[heading]).value_or(here);
      there = train(there, headings[(heading + 2) % 4]).value_or(there);
      RC_ASSERT(core(seed, here).value_or(there) == there);
      RC_ASSERT(core(seed, here).has_value() == core(seed, there).has_value());
    }
  }
}

}  // namespace
}  // namespace tycho::district
