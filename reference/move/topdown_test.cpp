#include "tycho/move/topdown.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tycho/common/refusal.hpp"

namespace tycho::move {
namespace {

using collide::Point;
using collide::Space;

TEST(Topdown, SlidesAlongAWall) { EXPECT_EQ(topdown(Space().bounds(-100, 5), {0, 0}, 10, 3, 1), (Point{3.75, 3})); }

TEST(Topdown, TurnsByAnyAngle) {
  const std::vector<collide::Ellipse> post{{1, 0, 0.01, 0.01}};
  for (int tenths = -31; tenths <= 31; ++tenths) {
    if (tenths == 0) continue;
    const double angle = tenths / 10.0;
    const Point end = topdown(Space().ellipses(post), {0, 0}, 1, 0, 0, {.bisect = 0, .turns = {angle}, .reach = 1});
    EXPECT_DOUBLE_EQ(end.x, std::cos(angle)) << angle;
    EXPECT_DOUBLE_EQ(end.y, std::sin(angle)) << angle;
  }
}

TEST(Topdown, RefusesPastItsLimits) {
  const auto end_x = [](double r, const TopdownOptions& options) {
    return topdown(Space().bounds(-100, 5), {0, 0}, 8, 0, r, options).x;
  };
  EXPECT_EQ(end_x(0, {.bisect = max_bisect}), 5);
  EXPECT_THROW(end_x(0, {.bisect = max_bisect + 1}), Refusal);
  EXPECT_THROW(end_x(0, {.turns = std::vector<double>(max_turns + 1)}), Refusal);
  EXPECT_THROW(end_x(-1, {}), Refusal);
}

}  // namespace
}  // namespace tycho::move
