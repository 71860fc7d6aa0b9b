#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tycho/common/refusal.hpp"
#include "tycho/floor/plan.hpp"
#include "tycho/floor/visitor.hpp"

namespace tycho::floor {
namespace {

std::size_t points_reached_on_foot(const Floor& floor) {
  std::set<HallPoint> seen{{0, 0}};
  for (std::vector<HallPoint> waiting{{0, 0}}; !waiting.empty();) {
    const HallPoint point = waiting.back();
    waiting.pop_back();
    for (const Arm arm : floor.exits(point)) {
      seen.insert(arm.from);
      if (seen.insert(arm.to()).second) waiting.push_back(arm.to());
    }
  }
  return seen.size();
}

std::vector<int> all_rooms(const Plan& plan) {
  std::vector<int> rooms;
  for (const std::vector<int>& kept : plan.rooms) rooms.insert(rooms.end(), kept.begin(), kept.end());
  for (const Junction& junction : plan.floor.junctions()) {
    if (junction.hub) rooms.insert(rooms.end(), junction.hub->rooms.begin(), junction.hub->rooms.end());
  }
  std::ranges::sort(rooms);
  return rooms;
}

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "no refusal";
}

TEST(Plan, IsConnectedKeepsItsRoomsAndShowsEveryWayAndFate) {
  std::set<Label> ways_seen;
  std::set<Fate> fates_seen;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const Plan plan = generate({.seed = seed}, 0);
    EXPECT_EQ(points_reached_on_foot(plan.floor), plan.floor.hallways() * 21U) << "seed " << seed;
    std::vector<int> rooms(plan.floor.hallways() * 40UL);
    std::iota(rooms.begin(), rooms.end(), 0);
    EXPECT_EQ(all_rooms(plan), rooms) << "seed " << seed;
    for (const Attachment& attachment : plan.attachments) ways_seen.insert(attachment.way);
    for (const Ending& ending : plan.endings) fates_seen.insert(ending.fate);
  }
  EXPECT_EQ(ways_seen.size(), 7U);
  EXPECT_EQ(fates_seen.size(), 5U);
}

// The heaviest load on one hallway: everything favours its middle, and every junction is a hub.
TEST(Plan, NoHallwayRunsOutOfPointsOrRooms) {
  Building building{.staircases = 100, .elevators = 100, .hallways = 100};
  building.favours = {.unattached = 0, .way_weights = {0, 1, 1}, .fate_weights = {0, 0, 0, 1}};
  for (int storey = 0; storey < 5; ++storey) {
    for (const std::vector<int>& rooms : generate(building, storey).rooms) EXPECT_GE(rooms.size(), 40U - 7 * 3);
  }
}

TEST(Plan, OneJunctionHoldsEveryPromise) {
  Building building{.staircases = 2, .elevators = 3, .hallways = 2};
  building.favours.fate_weights = {1};
  const Plan plan = generate(building, 0);
  ASSERT_EQ(plan.floor.junctions().size(), 1U);
  EXPECT_EQ(plan.floor.junction(0).hub.value().staircases, 2);
  EXPECT_EQ(plan.floor.junction(0).hub.value().elevators, 3);
}

TEST(Plan, RefusalsNameTheBadValue) {
  EXPECT_EQ(refusal_of([] { generate({.hallways = 101}, 0); }),
            "the number of hallways must be from 2 to 100, not 101");
  EXPECT_EQ(refusal_of([] { generate({}, -1); }), "a storey must be from 0 to 999, not -1");
}

TEST(Floor, ARefusedJoinChangesNothing) {
  Floor floor(2);
  floor.join({1, 0}, {0, 5});
  const Floor before = floor;
  EXPECT_THROW(floor.join({1, 0}, {0, 6}), Refusal);
  EXPECT_THROW(floor.join({1, 3}, {1, 3}), Refusal);
  EXPECT_THROW(floor.join({1, 3}, {2, 0}), Refusal);
  EXPECT_THROW(floor.make_hub(1, {}), Refusal);
  EXPECT_TRUE(floor == before);
}

TEST(Visitor, LockedTransportSaysHowToUnlockIt) {
  Visitor visitor(Floor(2), {0, 0}, {}, Random(1));
  EXPECT_EQ(refusal_of([&] { visitor.board(0); }), "tube transit is locked: unlock it with Wildcards at its office");
  EXPECT_EQ(refusal_of([&] { visitor.transport(0); }),
            "hub transport is locked: unlock it with Wildcards at its office");
}

TEST(Visitor, TheTubeRunsToAHubAndHubTransportLeavesFromThere) {
  const Plan plan = generate({.seed = 7, .staircases = 2, .elevators = 3, .favours = {.fate_weights = {1}}}, 0);
  Visitor visitor(plan.floor, {0, 0}, {.tube = true, .hub = true}, tube_random(7, 0));
  visitor.constrain({.stop_at = StopAt::hub});
  visitor.board(0);
  const std::int64_t bays_ridden = std::ssize(visitor.ride(max_ride));
  ASSERT_EQ(visitor.destinations().size(), 4U);
  const int last = visitor.destinations().back();
  visitor.transport(last);
  EXPECT_EQ(plan.floor.junction_at(visitor.at()), last);
  EXPECT_EQ(visitor.clock(), 4 * bays_ridden + 20);
}

}  // namespace
}  // namespace tycho::floor
