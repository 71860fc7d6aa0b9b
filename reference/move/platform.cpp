#include "tycho/move/platform.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "tycho/common/arithmetic.hpp"
#include "tycho/common/refusal.hpp"
#include "tycho/move/detail/hull.hpp"
#include "tycho/move/detail/travel.hpp"

namespace tycho::move {
namespace {

using arithmetic::lerp;
using arithmetic::limit;
using arithmetic::unit;
using collide::Space;

// One step of one body. Each phase of the spec is a function, here or in travel.cpp.
struct Step {
  const Space& space;
  const Numbers& numbers;
  const PlatformOptions& options;
  Body body;
  Controls controls;
  double dt;

  // [move.platform.phases]
  StepResult run() {
    upkeep();
    const bool grabbed = take_ladder();
    if (body.ladder && climb()) return {.climbing = true, .grabbed = grabbed};
    accelerate();
    count_coyote_time();
    const bool dropped = controls.jump_hit && press();
    pull_down();
    travel(hull(), options, body, dt, dropped);
    return {.climbing = false, .grabbed = grabbed};
  }

  Hull hull() const { return {space, numbers.w, numbers.h}; }

  // [move.upkeep.drop] [move.upkeep.face]
  void upkeep() {
    body.drop = std::max(0.0, body.drop - dt);
    if (controls.ax != 0) body.face = std::copysign(1.0, controls.ax);
  }

  bool take_ladder() {
    // [move.ladder.stick]
    if (body.ladder || std::abs(controls.ay) <= options.grab_y || std::abs(controls.ax) >= options.grab_x) return false;

    // [move.ladder.candidate]
    const bool down = controls.ay > 0;
    const auto ladder = space.ladder_at(body.x, body.y - numbers.h, down ? body.y + options.grab_below : body.y);
    if (!ladder) return false;
    const bool has_room = down ? body.y < ladder->y1 - options.grab_bottom : body.y > ladder->y0 + options.grab_top;
    if (!has_room) return false;

    // [move.mend.ladder]
    const Point from{body.x, body.y}, to{ladder->x, body.y};
    if (hull().passes(from, to) && !hull().blocked(from) && !hull().blocked(to)) return false;

    // [move.ladder.take]
    body.ladder = ladder;
    body.x = ladder->x;
    controls.busy = 1;
    return true;
  }

  // [move.ladder.climb] False when the body comes off.
  bool climb() {
    const collide::Ladder ladder = *body.ladder;
    body.vx = 0;
    body.vy = controls.ay * numbers.climb;
    body.y += body.vy * dt;

    const bool lets_go = std::abs(controls.ax) > options.let_go_x && std::abs(controls.ay) < options.let_go_y;
    if (body.y <= ladder.y0) {  // [move.ladder.ends]
      stand_at(body, ladder.y0);
    } else if (body.y >= ladder.y1) {
      stand_at(body, ladder.y1);
    } else if (controls.jump_hit) {  // [move.ladder.leap]
      body.vy = -numbers.jump * options.leap;
      body.vx = body.face * options.leap_kick;
    } else if (!lets_go) {  // [move.ladder.let-go]
      body.walked += std::abs(body.vy * dt);
      return true;
    }
    body.ladder.reset();
    return false;
  }

  double pace(double push) const {
    if (numbers.sprint && push > options.sprint_from) {  // [move.pace.sprint]
      return lerp(numbers.speed, *numbers.sprint, unit((push - options.sprint_from) / options.sprint_span));
    }
    // [move.pace.run] Under walk_under the share is 0, which leaves the walk.
    return lerp(numbers.walk, numbers.speed, unit((push - options.walk_under) / options.run_span));
  }

  void accelerate() {
    if (controls.ax == 0) {  // [move.pace.friction]
      body.vx -= limit(body.vx, numbers.friction * dt);
      return;
    }
    // [move.pace.accel] By now the body faces the way of the stick.
    const double wanted = body.face * pace(std::abs(controls.ax)) * controls.scale * controls.busy;
    body.vx += limit(wanted - body.vx, (body.ground ? numbers.accel : numbers.air_accel) * dt);
  }

  // [move.jump.coyote]
  void count_coyote_time() { body.coyote = body.ground ? numbers.coyote : std::max(0.0, body.coyote - dt); }

  // [move.drop.when]
  bool can_drop() const {
    return controls.ay > options.drop_y && body.ground && space.way(body.x, body.y - 1, body.y + 1) &&
           !space.hits({body.x - options.drop_foot, body.y, body.x + options.drop_foot, body.y + 2});
  }

  // True for a drop.
  bool press() {
    if (can_drop()) {  // [move.drop.through]
      body.drop = options.drop_time;
      body.y += 1;
      body.ground = false;
      return true;
    }
    if (body.coyote > 0) {  // [move.jump.press]
      body.vy = -numbers.jump;
      body.coyote = 0;
      body.ground = false;
    }
    return false;
  }

  // [move.gravity.fall] [move.gravity.hop]
  void pull_down() {
    body.vy = std::min(body.vy + numbers.gravity * dt, numbers.max_fall);
    if (!controls.jump && body.vy < -options.hop) body.vy += numbers.gravity * dt * options.hop_gravity;
  }
};

void require_span(const std::string& name, double span) {
  if (!(span > 0)) throw Refusal(name + " must be over 0, not " + std::to_string(span));
}

// Counts as a step does, since adding 1 to a huge lift leaves it the same.
void require_few_lifts(const PlatformOptions& options) {
  int count = 0;
  for (double lift = options.step_min; lift <= options.step_max; ++lift) {
    if (++count > max_lifts) {
      throw Refusal("from stepMin to stepMax is past the limit of " + std::to_string(max_lifts) + " lifts");
    }
  }
}

}  // namespace

Platform::Platform(const Numbers& numbers, const PlatformOptions& options) : numbers_(&numbers), options_(options) {
  require_span("runSpan", options.run_span);
  require_span("sprintSpan", options.sprint_span);
  require_few_lifts(options);
}

StepResult Platform::step(const Space& space, Body& body, const Controls& controls, double dt) const {
  if (dt < 0) throw Refusal("dt must be 0 or more, not " + std::to_string(dt));
  Step step{space, *numbers_, options_, body, controls, dt};
  const StepResult result = step.run();
  body = step.body;
  return result;
}

std::optional<Box> Platform::hits(const Space& space, Point feet) const {
  return Hull{space, numbers_->w, numbers_->h}.blocked(feet);
}

}  // namespace tycho::move
