#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>

#include "tycho/common/refusal.hpp"
#include "tycho/floor/plan.hpp"
#include "tycho/floor/visitor.hpp"

namespace tycho::floor {
namespace {

// inRange grows with the size of the run, and every point should be as likely from the start.
int any_within(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

HallPoint any_point() { return {any_within(0, 2), *rc::gen::element(0, 1, 2, 19, 20)}; }

// [floor.junction.joins] [floor.point.once] [floor.walk.exits] No op joins points. The oracle only colours them.
RC_GTEST_PROP(FloorGraph, JoinedPointsShareTheirExits, ()) {
  Floor floor(3);
  std::map<HallPoint, int> colours;
  for (int joins = any_within(1, 20); joins > 0; --joins) {
    const HallPoint from = any_point(), to = any_point();
    if (from == to || colours.contains(from)) {
      RC_ASSERT_THROWS_AS(floor.join(from, to), Refusal);
      continue;
    }
    floor.join(from, to);
    colours[from] = colours.try_emplace(to, joins).first->second;
  }
  for (const auto& [point, colour] : colours) {
    std::vector<Arm> arms;
    for (const auto& [other, others_colour] : colours) {
      for (const int step : {-1, 1}) {
        if (others_colour == colour && other.along + step >= 0 && other.along + step <= 20)
          arms.push_back({other, step});
      }
    }
    RC_ASSERT(floor.exits(point) == arms);
    RC_ASSERT(floor.junction(floor.junction_at(point).value()).congestion() == std::ssize(arms));
  }
  RC_ASSERT(Floor(3, floor.junctions()) == floor);
}

// [floor.tube.ride] [floor.tube.seeded] No op copies a visitor. One copy rides a bay at a time, and another walks
// behind.
RC_GTEST_PROP(FloorGraph, ARideIsTheSameInPiecesAndCanBeWalked, (std::uint32_t seed)) {
  Visitor rider(generate({.seed = seed, .hallways = any_within(2, 8)}, 0).floor, {0, 0}, {.tube = true}, Random(seed));
  Visitor walker = rider;
  rider.board(0);
  Visitor in_pieces = rider;
  for (const Arm arm : rider.ride(any_within(1, 200))) {
    RC_ASSERT(in_pieces.ride(1) == std::vector{arm});
    const std::vector<Arm> exits = walker.exits();
    walker.walk(static_cast<int>(std::ranges::find(exits, arm) - exits.begin()));
  }
  RC_ASSERT(walker.at() == rider.at());
  RC_ASSERT(walker.clock() == 2 * rider.clock());
}

}  // namespace
}  // namespace tycho::floor
