#include "tycho/move/platform.hpp"

#include <gtest/gtest.h>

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
  std::vector<collide::Box> boxes{{-1000, 0, 1000, 50}};
  collide::Space space = collide::Space().boxes(boxes);
  Platform platform{numbers};
  Body body{.ground = true};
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

TEST_F(Runner, RefusesOptionsThatCannotWork) {
  EXPECT_THROW(Platform(numbers, {.run_span = 0}), Refusal);
  EXPECT_THROW(Platform(numbers, {.sprint_span = -1}), Refusal);
  EXPECT_NO_THROW(Platform(numbers, {.step_min = 1, .step_max = max_lifts}));
  EXPECT_THROW(Platform(numbers, {.step_min = 0, .step_max = max_lifts}), Refusal);
  EXPECT_THROW(Platform(numbers, {.step_min = 1e300, .step_max = 1e300}), Refusal);  // Adding 1 gets nowhere.
}

}  // namespace
}  // namespace tycho::move
