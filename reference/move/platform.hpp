#pragma once

#include <optional>

#include "tycho/collide/space.hpp"

// A side-on runner (spec/move.md). Lengths are in px, times in seconds, and y grows downward.
namespace tycho::move {

// Limit (spec/move.md), on the lifts from step_min to step_max.
inline constexpr int max_lifts = 1024;

// A game's tuning.
struct Numbers {
  double w = 0, h = 0;
  double speed = 0, walk = 0;
  std::optional<double> sprint;
  double accel = 0, air_accel = 0, friction = 0;
  double jump = 0, gravity = 0, max_fall = 0;
  double coyote = 0;
  double climb = 0;
};

// [move.platform.options]
struct PlatformOptions {
  double walk_under = 0.62;  // The stick's push at which a walk starts to become a run,
  double run_span = 0.28;    // and how much more push makes it one.
  double sprint_from = 0.78;
  double sprint_span = 0.12;
  double grab_y = 0.5;     // A ladder is taken with more push than this up or down,
  double grab_x = 0.6;     // and less than this across.
  double grab_below = 3;   // How far under the feet it is felt for.
  double grab_top = 2;     // Not taken going up this near its top,
  double grab_bottom = 1;  // nor going down this near its foot.
  double leap = 0.7;       // Of a jump.
  double leap_kick = 60;
  double let_go_x = 0.6;
  double let_go_y = 0.3;
  double drop_y = 0.5;
  double drop_foot = 4;  // A solid this near the feet, on either side, stops a drop.
  double drop_time = 0.25;
  double hop = 70;           // Rising faster than this with the button up
  double hop_gravity = 0.9;  // adds this share of gravity.
  double step_min = 2;       // The lifts tried at a ledge.
  double step_max = 7;
  double follow = 7;  // How far up or down a grounded body follows a way.
};

struct Body {
  double x = 0, y = 0;  // The middle of the soles.
  double vx = 0, vy = 0;
  double face = 1;  // 1 is right and -1 is left.
  bool ground = false;
  double coyote = 0;  // Time left in which to jump.
  double drop = 0;    // Time left in which ways do not hold it.
  std::optional<collide::Ladder> ladder;
  double walked = 0;
  bool operator==(const Body&) const = default;
};

struct Controls {
  double ax = 0, ay = 0;  // The stick, in -1…1.
  bool jump = false;      // Held.
  bool jump_hit = false;  // Pressed this step.
  double scale = 1, busy = 1;
};

struct StepResult {
  bool climbing = false;
  bool grabbed = false;  // A ladder was taken this step.
};

class Platform : Pinned {
 public:
  // [move.platform.numbers] The numbers are read at every step, so they must outlive this, which can be neither copied
  // nor moved. Throws Refusal.
  explicit Platform(const Numbers& numbers, const PlatformOptions& options = {});
  explicit Platform(const Numbers&& temporary, const PlatformOptions& options = {}) = delete;

  // A dt under 0 is refused. A refused step leaves the body as it was.
  StepResult step(const collide::Space& space, Body& body, const Controls& controls, double dt) const;
  // What would block a body that stood there.
  std::optional<Box> hits(const collide::Space& space, Point feet) const;

 private:
  const Numbers* numbers_;
  PlatformOptions options_;
};

}  // namespace tycho::move
