#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "tycho/move/detail/hull.hpp"
#include "tycho/move/platform.hpp"

namespace tycho::move {
namespace {

using collide::Box;
using collide::Point;
using collide::Space;

constexpr Numbers numbers{.w = 4,
                          .h = 6,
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

double whole(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

// On whole px, so that an oracle can try every place.
std::vector<Box> any_boxes() {
  std::vector<Box> boxes(*rc::gen::inRange(1, 16));
  for (Box& box : boxes) {
    const double x = whole(-20, 15), y = whole(-20, 15);
    box = {x, y, x + whole(1, 20), y + whole(1, 20)};
  }
  return boxes;
}

bool fits(const std::vector<Box>& boxes, double x, double y) {
  return std::ranges::all_of(
      boxes, [&](const Box& box) { return x + 2 <= box.x0 || x - 2 >= box.x1 || y <= box.y0 || y - 6 >= box.y1; });
}

// [move.mend.way-out]
RC_GTEST_PROP(HullProperty, WayOutIsAsNearAsAnyFreePixel, ()) {
  const std::vector<Box> boxes = any_boxes();
  Space space;
  space.boxes(boxes);
  double least = HUGE_VAL;
  for (int y = -45; y <= 45; ++y) {
    for (int x = -45; x <= 45; ++x) least = fits(boxes, x, y) ? std::min<double>(least, x * x + y * y) : least;
  }
  const Point out = Hull{space, numbers.w, numbers.h}.escape_point({0, 0}).value();
  RC_ASSERT(fits(boxes, out.x, out.y));
  RC_ASSERT(out.x * out.x + out.y * out.y == least);
}

// [move.mend.stop] [move.mend.vertical]
RC_GTEST_PROP(PlatformProperty, ALongFallEndsWhereFallingByPixelsDoes, ()) {
  const std::vector<Box> boxes = any_boxes();
  const double fall = whole(1, 100);
  Body body{.x = whole(-20, 20), .y = -20, .vy = fall};
  double y = body.y;
  while (y < body.y + fall && fits(boxes, body.x, y + 1)) ++y;

  Numbers weightless = numbers;
  weightless.gravity = 0;
  Platform(weightless).step(Space().boxes(boxes), body, {}, 1);
  RC_ASSERT(body.y == y);
  RC_ASSERT(body.ground == (y < -20 + fall));
}

// The wire has one body a platform.
RC_GTEST_PROP(PlatformProperty, BodiesThatShareAPlatformMoveAsEachWouldAlone, ()) {
  const std::vector<Box> boxes = any_boxes();
  const std::vector<collide::Ladder> ladders{{0, -30, 30}};
  Space space;
  space.boxes(boxes).ladders(ladders);
  const Platform shared(numbers);
  std::vector<Body> bodies{{.x = whole(-9, 9)}, {.y = whole(-9, 9)}, {.ground = true}};
  for (int steps = *rc::gen::inRange(1, 60); steps > 0; --steps) {
    Body& body = bodies[*rc::gen::inRange(0, 3)];
    const Controls controls{.ax = whole(-1, 1), .ay = whole(-1, 1), .jump_hit = whole(0, 4) == 4, .busy = whole(0, 1)};
    Body alone = body;
    Platform(numbers).step(space, alone, controls, 1.0 / 60);
    shared.step(space, body, controls, 1.0 / 60);
    RC_ASSERT(body == alone);
  }
}

}  // namespace
}  // namespace tycho::move
