#include "tycho/move/platform.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <type_traits>

#include "tycho/common/refusal.hpp"

namespace tycho::move {
namespace {

class Runner : public ::testing::Test {
 protected:
  Numbers numbers{.w = 10,
                  .h = 30,
                  .speed = 98,
                  .walk = 42,
                  .accel = 1000,
                  .air_accel = 640,
                  .friction = 1300,
                  .jump = 232,
                  .gravity = 720,
                  .max_fall = 400,
                  .coyote = 0.1,
                  .climb = 62};
  std::vector<Box> boxes{{-1000, 0, 1000, 50}};
  collide::Space space;
  Platform platform{numbers};
  Body body{.ground = true};

  Runner() { space.boxes(boxes); }
};

TEST_F(Runner, JumpsAsHighAsAThrownStone) {
  constexpr double dt = 1.0 / 1000;
  platform.step(space, body, {.jump = true, .jump_hit = true}, dt);
  while (body.vy < 0) platform.step(space, body, {.jump = true}, dt);
  // v²/2g, less half a step's travel for applying gravity first.
  EXPECT_NEAR(-body.y, 232.0 * 232 / (2 * 720) - 232 * dt / 2, 720 * dt * dt);
}

TEST_F(Runner, ReadsItsNumbersAtEveryStep) {
  EXPECT_FALSE((std::is_constructible_v<Platform, Numbers>));
  EXPECT_FALSE(std::is_move_constructible_v<Platform> || std::is_move_assignable_v<Platform>);
  numbers.accel = 64;
  platform.step(space, body, {.ax = 1}, 0.25);
  EXPECT_EQ(body.vx, 16);
}

TEST_F(Runner, KeepsItsLadderWhenTheListIsFreed) {
  std::vector<collide::Ladder> ladders{{3, -200, 0}};
  space.ladders(ladders);
  EXPECT_TRUE(platform.step(space, body, {.ay = -1}, 0.5).grabbed);
  ladders = std::vector<collide::Ladder>();
  EXPECT_TRUE(platform.step(space, body, {.ay = -1}, 0.5).climbing);
  EXPECT_EQ(body.ladder, (collide::Ladder{3, -200, 0}));
  EXPECT_EQ(body.y, -62);
}

TEST_F(Runner, IsLeftAsItWasByARefusedStep) {
  const Body before = body;
  EXPECT_THROW(platform.step(space, body, {.ax = -1}, -1), Refusal);
  space.ways([]() -> std::span<const collide::Way> { throw Refusal("late in the step"); });
  EXPECT_THROW(platform.step(space, body, {.ax = -1}, 0.1), Refusal);
  EXPECT_EQ(body, before);
}

TEST_F(Runner, HopsUpAStairAndOntoItsLandingWheneverItLeavesTheGround) {
  const std::vector<collide::Way> ways{{0, 0, 200, -200}, {200, -200, 900, -200}};
  space.ways(ways);
  for (int takeoff = 0; takeoff < 140; ++takeoff) {
    for (const int held : {1, 4, 30}) {
      body = {.ground = true};
      for (int tick = 0; tick < 300; ++tick) {
        const Controls controls{.ax = 1, .jump = tick < takeoff + held, .jump_hit = tick == takeoff};
        platform.step(space, body, controls, 1.0 / 60);
        ASSERT_LE(body.y, -std::min(body.x, 200.0) + 0.5) << "takeoff " << takeoff << ", tick " << tick;
      }
      EXPECT_EQ(body.y, -200);
    }
  }
}

TEST_F(Runner, GivesUpASearchThroughEndlessRock) {
  grid::Grid grid({.w = 1, .h = 3, .layers = {{.name = "rock", .edge = 1}}});
  collide::Space cell;
  cell.tiles(collide::Tiles(grid, 0, {.size = 16, .solid = {0, 1}}));
  const Body buried{.x = 1e6, .y = 1e6, .vx = 50, .vy = 50};
  body = buried;
  platform.step(cell, body, {}, 0.01);
  EXPECT_EQ(body, (Body{.x = buried.x, .y = buried.y}));

  body = {.x = 8, .y = 48, .vy = -1e12};
  platform.step(cell, body, {}, 1);
  EXPECT_EQ(body, (Body{.x = 8, .y = 48}));
}

TEST_F(Runner, RefusesOptionsThatCannotWork) {
  EXPECT_THROW(Platform(numbers, {.run_span = 0}), Refusal);
  EXPECT_THROW(Platform(numbers, {.sprint_span = -1}), Refusal);
  EXPECT_NO_THROW(Platform(numbers, {.step_min = 1, .step_max = max_lifts}));
  EXPECT_THROW(Platform(numbers, {.step_min = 0, .step_max = max_lifts}), Refusal);
  EXPECT_THROW(Platform(numbers, {.step_min = 1e300, .step_max = 1e300}), Refusal);  // Adding 1 gets nowhere.
}

}  // namespace
}  // namespace tycho::move
