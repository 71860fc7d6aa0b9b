#include "tycho/dungeon/level.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tycho/common/refusal.hpp"

namespace tycho::dungeon {
namespace {

// Fills in all that can be reached without a diagonal step, and looks for floor that is left.
bool is_connected(const Level& level) {
  const int w = level.map.w();
  std::string cells(level.map.cells().begin(), level.map.cells().end());
  for (std::vector<int> frontier{level.start.y * w + level.start.x}; !frontier.empty();) {
    const int at = frontier.back();
    frontier.pop_back();
    for (const int next : {at - 1, at + 1, at - w, at + w}) {
      if (std::exchange(cells.at(next), 1) == 0) frontier.push_back(next);
    }
  }
  return cells.find('\0') == std::string::npos;
}

bool is_lawful(const Level& level, Tile door) {
  const auto floor = [&](int dx, int dy) { return level.map.is_floor(door + Tile{dx, dy}); };
  const auto row = [&](int dy) { return floor(-1, dy) && floor(1, dy); };
  const auto column = [&](int dx) { return floor(dx, -1) && floor(dx, 1); };
  const bool upright = column(0) && !floor(-1, 0) && !floor(1, 0) && (row(-1) || row(1));
  const bool level_run = row(0) && !floor(0, -1) && !floor(0, 1) && (column(-1) || column(1));
  const auto is_close = [&](Tile other) { return std::abs(other.x - door.x) < 2 && std::abs(other.y - door.y) < 2; };
  return floor(0, 0) && (upright || level_run) && std::ranges::count_if(level.doors, is_close) == 1;
}

bool is_sound(const Level& level) {
  return level.map.is_floor(level.start) && is_connected(level) &&
         std::ranges::all_of(level.doors, [&](Tile door) { return is_lawful(level, door); });
}

class TenThousandSeeds : public testing::TestWithParam<int> {};

TEST_P(TenThousandSeeds, GiveConnectedLevelsWithLawfulDoors) {
  int with_doors = 0, with_loops = 0;
  for (int seed = GetParam(); seed < GetParam() + 2000; ++seed) {
    const Level level = generate(seed);
    ASSERT_TRUE(is_sound(level)) << "seed " << seed;
    with_doors += !level.doors.empty();
    with_loops += level.edges.size() >= level.rooms.size();
  }
  EXPECT_GT(with_doors, 1990);
  EXPECT_GT(with_loops, 1000);
}

INSTANTIATE_TEST_SUITE_P(Dungeon, TenThousandSeeds, testing::Range(0, 10'000, 2000));

TEST(DungeonLimits, TheLargestLevelIsSound) {
  const Level level = generate(1, {.w = max_level_side, .h = max_level_side, .rooms = {max_rooms, max_rooms}});
  EXPECT_EQ(level.rooms.size(), max_rooms);
  EXPECT_TRUE(is_connected(level));
}

std::string refusal_of(const Options& options) {
  try {
    generate(1, options);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "no refusal";
}

TEST(DungeonOptions, ARefusalNamesTheOption) {
  EXPECT_EQ(refusal_of({.w = 2049}), "w must be from 3 to 2048, not 2049");
  EXPECT_EQ(refusal_of({.h = 2}), "h must be from 3 to 2048, not 2");
  EXPECT_EQ(refusal_of({.rooms = {1, 10'001}}), "rooms must be [min, max] with 1 ≤ min ≤ max ≤ 10000, not [1, 10001]");
  EXPECT_EQ(refusal_of({.side = {5, 4}}), "side must be [min, max] with 1 ≤ min ≤ max ≤ 2048, not [5, 4]");
  EXPECT_EQ(refusal_of({.loops = {0.5, 15}}), "loops must be [min, max] with 0 ≤ min ≤ max ≤ 1, not [0.5, 15]");
  EXPECT_EQ(refusal_of({.doors = {NAN, 1}}), "doors must be [min, max] with 0 ≤ min ≤ max ≤ 1, not [nan, 1]");
  EXPECT_EQ(refusal_of({.rooms = {400, 500}}),
            "rooms asks for at least 400, but a level of 80 × 80 holds at most 361 with a side of 3 or more");
}

}  // namespace
}  // namespace tycho::dungeon
