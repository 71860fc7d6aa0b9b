#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/modules/move/generators.hpp"
#include "conformance/modules/move/judges.hpp"
#include "conformance/modules/move/moves.hpp"
#include "conformance/modules/move/plain_step.hpp"
#include "conformance/modules/move/rough_ground.hpp"
#include "conformance/runner/property.hpp"

// The claims of spec/move.md, "What follows". No oracle takes a step itself: each holds a step's end against its start.
namespace tycho::conformance {

std::vector<Property> move_clearance_properties();  // clearance_properties.cpp
Property move_rest_property();                      // rest_property.cpp

namespace {

using scene::Point;
using scene::rect_value;
using scene::Scene;

void check_limits(Trial& trial) {
  const Value& options = trial.test.given["options"];
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    if (is_open_step(trial.test, step, before)) return;
    const Value numbers = numbers_at(trial.test, step);
    const auto at_most = [&](const char* rule, const char* what, double value, double most) {
      if (value > most + move_slack)
        trial.fail(step, rule, fmt::format("{} is {}, and can be at most {}", what, value, most));
    };
    const Value& controls = trial.args(step)[0];
    const double dt = trial.args(step).number(1), vx = after.number("vx"), vy = after.number("vy");
    const bool on_ladder = before.has("ladder") || after.boolean("grabbed");
    const double pace = std::max({numbers.number("walk"), numbers.number("speed"), numbers.number("sprint", 0)}) *
                        controls.number("scale", 1) * (after.boolean("grabbed") ? 1 : controls.number("busy", 1));
    const double start_speed = on_ladder ? options.number("leapKick", 60) : std::abs(before.number("vx"));
    at_most("move.pace.accel", "|vx|", std::abs(vx), std::max(start_speed, pace));
    at_most("move.pace.accel", "|vx|", std::abs(vx),
            start_speed + std::max(numbers.number("accel"), numbers.number("airAccel")) * dt);
    at_most("move.across.aim", "the loss of walked", before.number("walked") - after.number("walked"), 0);
    if (after.boolean("climbing")) {
      at_most("move.ladder.climb", "|vy|", std::abs(vy), numbers.number("climb") * std::abs(controls.number("ay")));
    } else {
      const double cut = numbers.number("gravity") * dt * options.number("hopGravity", 0.9);
      at_most("move.gravity.fall", "vy", vy, std::max(numbers.number("maxFall"), cut));
    }
    trial.reached("falls at maxFall", vy == numbers.number("maxFall"));
    trial.reached("runs at its pace", vx != 0 && std::abs(std::abs(vx) - pace) < move_slack);
    trial.reached("climbs", after.boolean("climbing"));
  });
}

// The way is under x = 0, at a height of 0 or more there.
void draw_fall_to_way(Draw& draw, Case& test) {
  const double height = draw.integer(0, 80), rise = draw.integer(-20, 20);
  const Value way = rect_value({-16, height - rise, 16, height + rise});
  test.given = object({{"space", list({object({{"ways", list({way})}})})},
                       {"body", body_at(0, 0).set("vy", draw.integer(-100, 400))},
                       {"numbers", usual_numbers().set("maxFall", draw.pick({400, 5000}))}});
  draw.repeat(1, 20, [&] { test.add("step", {still_controls(false), draw.pick({0.25, 1 / 60.0, 0.1, 1.0})}); });
}

void check_landing(Trial& trial) {
  const Value &way = trial.test.given["space"][0]["ways"][0], &numbers = trial.test.given["numbers"];
  const double height = (way.number("y0") + way.number("y1")) / 2;
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const double dt = trial.args(step).number(1), y = after.number("y");
    const double speed = std::min(numbers.number("maxFall"), before.number("vy") + numbers.number("gravity") * dt);
    const double unheld = before.number("y") + speed * dt;
    const bool stands = after.boolean("ground") && y == height && after.number("vy") == 0;
    if (unheld > height + move_slack && !stands) {
      trial.fail(step, "move.vertical.way",
                 fmt::format("the body falls from y = {} onto a way at {}, but ends as {}", before.number("y"), height,
                             to_json(after)));
    }
    if (unheld < height - 0.5 - move_slack && after.boolean("ground")) {
      trial.fail(step, "move.vertical.free",
                 fmt::format("the body reaches only y = {}, but stands, with the way at {}", unheld, height));
    }
    trial.reached("lands from over 30 px", stands && height - before.number("y") > 30);
    trial.reached("stays", stands && before.boolean("ground"));
    trial.reached("in the air", !stands);
  });
}

// Time goes in ticks of 1/64 s, which add up exactly. The body has just lost its floor.
constexpr double tick = 1 / 64.0;

void draw_late_presses(Draw& draw, Case& test) {
  test.given = object({{"space", list()},
                       {"body", body_at(0, 0).set("ground", true)},
                       {"numbers", usual_numbers().set("coyote", draw.integer(0, 6) * tick)}});
  draw.repeat(1, 10, [&] { test.add("step", {still_controls(draw.chance(0.35)), draw.integer(1, 3) * tick}); });
}

void check_coyote_time(Trial& trial) {
  const double allowed = trial.test.given["numbers"].number("coyote");
  double in_air = 0;
  bool has_jumped = false;
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    if (step > 0) in_air += trial.args(step).number(1);  // The first step starts on the ground.
    const bool pressed = trial.args(step)[0].boolean("jumpHit"), may_jump = pressed && !has_jumped && in_air < allowed;
    if (may_jump != (after.number("vy") < before.number("vy"))) {
      trial.fail(
          step, "move.jump.coyote",
          fmt::format("{} s after leaving the ground, with a coyote time of {} s, the body {}: vy goes from {} to {}",
                      in_air, allowed, may_jump ? "must jump, and does not" : "jumps, and must not",
                      before.number("vy"), after.number("vy")));
    }
    trial.reached("jumps from the air", may_jump && step > 0);
    trial.reached("presses just too late", pressed && !has_jumped && in_air == allowed);
    trial.reached("presses twice", pressed && has_jumped);
    has_jumped = has_jumped || may_jump;
  });
}

void check_never_deeper(Trial& trial) {
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const Scene scene(trial.test, step);
    const Value& args = trial.args(step);
    const double r = args.number(2);
    const Point start{before.number("x"), before.number("y")}, end{after.number("x"), after.number("y")};
    const Point goal{start.x + args.number(0), start.y + args.number(1)};
    const auto fail = [&](const char* rule, const std::string& why) {
      trial.fail(step, rule,
                 fmt::format("the body goes from ({}, {}) to ({}, {}), {}", start.x, start.y, end.x, end.y, why));
    };
    const bool arrives = end.x == goal.x && end.y == goal.y, moves = end.x != start.x || end.y != start.y;
    const bool starts_clear = scene.touches(start, r) == false;
    const std::optional<int> was = scene.depth(start, r), is = scene.depth(end, r);
    if (starts_clear && scene.touches(end, r) == true) fail("move.topdown.slide", "from a clear place into a solid");
    if (was && is && *is > *was) fail("move.topdown.wedged", fmt::format("from a depth of {} to {}", *was, *is));
    if (scene.touches(goal, r) == false && !arrives) fail("move.topdown.clear", "though its goal is clear");
    if (std::hypot(end.x - start.x, end.y - start.y) > std::hypot(args.number(0), args.number(1)) + move_slack) {
      fail("move.topdown.turns", "which is farther than it was asked to go");
    }
    trial.reached("slides or turns", starts_clear && moves && !arrives);
    trial.reached("works outward", was && is && *is < *was);
    trial.reached("stays wedged", was > 0 && !moves && !arrives);
  });
}

void name_platform_branches(Trial& trial) {
  for (const Step& step : trial.test.steps) trial.reached(step.op);
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const bool pressed = trial.args(step)[0].boolean("jumpHit"), stands = after.boolean("ground");
    const bool comes_off = (before.has("ladder") || after.boolean("grabbed")) && !after.has("ladder");
    const double rise = before.number("y") - after.number("y"), vy = after.number("vy");
    trial.reached("takes a ladder", after.boolean("grabbed"));
    trial.reached("comes off a ladder at a press", comes_off && pressed);
    trial.reached("comes off a ladder otherwise", comes_off && !pressed);
    trial.reached("drops", after.number("drop") > before.number("drop"));
    trial.reached("jumps", pressed && !comes_off && vy < before.number("vy") - 100 && vy < 0);
    trial.reached("lands", stands && !before.boolean("ground"));
    trial.reached("goes up a ledge or stairs", stands && before.boolean("ground") && rise > 1 && !after.has("ladder"));
    trial.reached("meets a wall",
                  after.number("vx") == 0 && std::abs(before.number("vx")) > 50 && !after.has("ladder"));
    trial.reached("meets a ceiling", vy == 0 && !stands && before.number("vy") < -50);
  });
}

void name_mended_branches(Trial& trial) {
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& /*after*/) {
    const std::string_view fault = plain_step(trial.test, step, before).fault;
    trial.reached(fault.empty() ? "a plain step" : "mended: " + std::string(fault));
  });
}

void draw_any_platform_script(Draw& draw, Case& test) {
  const int kind = draw.weighted({test.level == Level::must ? 20 : 4, 3, 1});
  (kind == 0 ? draw_platform_script : kind == 1 ? draw_rough_run : draw_stair_run)(draw, test);
}

void name_topdown_branches(Trial& trial) {
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const double dx = trial.args(step).number(0), dy = trial.args(step).number(1);
    const double went_x = after.number("x") - before.number("x"), went_y = after.number("y") - before.number("y");
    const bool arrives = std::hypot(went_x - dx, went_y - dy) < move_slack, moves = went_x != 0 || went_y != 0;
    // A slide keeps within the rectangle between the start and the goal.
    const bool turns = went_x * (went_x - dx) > move_slack || went_y * (went_y - dy) > move_slack;
    trial.reached(arrives ? "arrives" : turns ? "turns" : moves ? "slides" : "stays");
    trial.reached("turns with options", turns && trial.args(step).has(3));
  });
}

}  // namespace

std::vector<Property> move_properties() {
  std::vector<Property> properties{
      {.id = "move/never-outruns-its-limits",
       .rules = {"move.pace.accel", "move.gravity.fall", "move.ladder.climb"},
       .generate = draw_platform_script,
       .oracle = check_limits,
       .branches = {"falls at maxFall", "runs at its pace", "climbs"},
       .runs = 500},
      {.id = "move/lands-on-ways",
       .rules = {"move.vertical.way", "move.vertical.free"},
       .generate = draw_fall_to_way,
       .oracle = check_landing,
       .branches = {"lands from over 30 px", "stays", "in the air"}},
      {.id = "move/jumps-within-coyote-time-only",
       .rules = {"move.jump.coyote", "move.jump.press"},
       .generate = draw_late_presses,
       .oracle = check_coyote_time,
       .branches = {"jumps from the air", "presses just too late", "presses twice"}},
      {.id = "move/topdown-never-goes-deeper",
       .rules = {"move.topdown.wedged", "move.topdown.slide", "move.topdown.clear", "move.topdown.turns"},
       .generate = draw_topdown_script,
       .oracle = check_never_deeper,
       .branches = {"slides or turns", "works outward", "stays wedged"},
       .runs = 500},
      {.id = "move/against-the-reference",
       .rules = {"move.platform.phases", "move.platform.options", "move.platform.numbers", "arithmetic.order"},
       .generate = draw_any_platform_script,
       .oracle = name_platform_branches,
       .against_reference = true,
       .branches = {"hits", "tune", "replace", "setTile", "takes a ladder", "comes off a ladder at a press",
                    "comes off a ladder otherwise", "drops", "jumps", "lands", "goes up a ledge or stairs",
                    "meets a wall", "meets a ceiling"},
       .runs = 3200},
      {.id = "move/topdown-against-the-reference",
       .rules = {"move.topdown.slide", "move.topdown.round", "move.topdown.turns", "move.topdown.wedged",
                 "move.topdown.options"},
       .generate = draw_topdown_script,
       .oracle = name_topdown_branches,
       .against_reference = true,
       .branches = {"arrives", "turns", "slides", "stays", "turns with options"},
       .runs = 2000},
      {.id = "move/lockstep-against-the-reference",
       .rules = {"move.mend.across", "move.mend.vertical", "move.mend.way", "move.mend.way-out", "move.mend.leave"},
       .level = Level::lockstep,
       .generate = draw_any_platform_script,
       .oracle = name_mended_branches,
       .against_reference = true,
       .branches = {"a plain step", "mended: start", "mended: across", "mended: vertical", "mended: way"},
       .runs = 1500},
      {.id = "move/topdown-lockstep-against-the-reference",
       .rules = {"move.topdown.third"},
       .level = Level::lockstep,
       .generate = draw_topdown_script,
       .oracle = name_topdown_branches,
       .against_reference = true,
       .branches = {"turns", "slides"},
       .runs = 500},
  };
  properties.push_back(move_rest_property());
  for (Property& property : move_clearance_properties()) properties.push_back(std::move(property));
  return properties;
}

}  // namespace tycho::conformance
