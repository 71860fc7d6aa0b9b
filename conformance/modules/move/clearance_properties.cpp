#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/modules/move/judges.hpp"
#include "conformance/modules/move/moves.hpp"
#include "conformance/modules/move/rough_ground.hpp"
#include "conformance/runner/property.hpp"

// What spec/move-mended.md promises of any step. The oracles know geometry alone: where a step began, and where it
// ended.
namespace tycho::conformance {
namespace {

using scene::Point;
using scene::Rect;
using scene::rect_value;
using scene::Scene;

// The body is felt this far inside its edges.
constexpr double hair = 0.01;

Point place_of(const Value& body) { return {body.number("x"), body.number("y")}; }

bool uses_ladder(const Value& before, const Value& after) { return before.has("ladder") || after.boolean("grabbed"); }

// The solids of a script that never changes them, nor the body's size.
class Solids {
 public:
  explicit Solids(const Case& test)
      : scene(test, 0), w(test.given["numbers"].number("w")), h(test.given["numbers"].number("h")), all(scene.boxes) {
    constexpr double far = 1e12;
    for (const scene::TileLayer& layer : scene.layers) {
      const Value& grid = layer.given()["grid"];
      const Rect whole{0, 0, grid.number("w") * layer.size(), grid.number("h") * layer.size()};
      for (const Rect& square : layer.squares_near(whole)) all.push_back(square);
    }
    if (!scene.sides) return;
    all.push_back({-far, -far, (*scene.sides)[0], far});
    all.push_back({(*scene.sides)[1], -far, far, far});
  }

  Rect body_at(Point place, double inset) const {
    return {place.x - w / 2 + inset, place.y - h + inset, place.x + w / 2 - inset, place.y - inset};
  }
  const Rect* overlapping(Point place, double inset) const {
    const auto found =
        std::ranges::find_if(all, [&](const Rect& solid) { return interiors_meet(body_at(place, inset), solid); });
    return found == all.end() ? nullptr : &*found;
  }
  bool surely_clear(Point place) const { return !overlapping(place, hair - move_slack); }

  const Scene scene;
  const double w, h;
  std::vector<Rect> all;
};

void require_unblocked(Trial& trial, std::size_t step, const Solids& solids, Point end, const char* rule) {
  if (const Rect* solid = solids.overlapping(end, hair + move_slack)) {
    trial.fail(step, rule,
               fmt::format("the body ends at ({}, {}), inside {}", end.x, end.y, to_json(rect_value(*solid))));
  }
}

// From wholly on one side of the solid to wholly on the other, in line with it at both ends. It may step over one whose
// top is no higher than `low_top`.
bool crosses(const Rect& from, const Rect& to, const Rect& solid, double low_top) {
  const bool level = std::max(from.y0, to.y0) < solid.y1 && std::min(from.y1, to.y1) > solid.y0;
  const bool plumb = std::max(from.x0, to.x0) < solid.x1 && std::min(from.x1, to.x1) > solid.x0;
  return (level && solid.y0 < low_top && std::min(from.x1, to.x1) <= solid.x0 &&
          std::max(from.x0, to.x0) >= solid.x1) ||
         (plumb && std::min(from.y1, to.y1) <= solid.y0 && std::max(from.y0, to.y0) >= solid.y1);
}

void check_solids(Trial& trial) {
  const Solids solids(trial.test);
  const double step_max = trial.test.given["options"].number("stepMax", 7);
  const char* rule = trial.test.level == Level::must ? "move.platform.blocked" : "move.mend.solids";
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const Point start = place_of(before), end = place_of(after);
    if (uses_ladder(before, after) || !solids.surely_clear(start) || is_open_step(trial.test, step, before)) return;
    require_unblocked(trial, step, solids, end, rule);
    const Rect from = solids.body_at(start, hair + move_slack), to = solids.body_at(end, hair + move_slack);
    const double low_top = before.boolean("ground") ? start.y - step_max - 2 * hair : HUGE_VAL;
    for (const Rect& solid : solids.all) {
      if (!crosses(from, to, solid, low_top)) continue;
      trial.fail(step, rule,
                 fmt::format("the body goes from ({}, {}) to ({}, {}), through {}", start.x, start.y, end.x, end.y,
                             to_json(rect_value(solid))));
    }
    const double dt = trial.args(step).number(1), vx = before.number("vx"), vy = before.number("vy");
    const bool meets_wall = after.number("vx") == 0 && std::abs(vx) > 30, stands = after.boolean("ground");
    const bool meets_ceiling = after.number("vy") == 0 && vy < -30 && !stands;
    trial.reached("lands", stands && !before.boolean("ground"));
    trial.reached("meets a wall", meets_wall);
    trial.reached("meets a ceiling", meets_ceiling);
    trial.reached("steps up", before.boolean("ground") && stands && end.y < start.y - 1);
    trial.reached("a long step meets a wall", meets_wall && std::abs(vx) * dt > solids.w);
    trial.reached("a long step lands", stands && vy * dt > solids.h);
  });
}

void check_ways(Trial& trial) {
  const Solids solids(trial.test);
  for_each_move(trial, [&](std::size_t step, const Value& before, const Value& after) {
    const Point start = place_of(before), end = place_of(after);
    if (uses_ladder(before, after) || after.number("drop") > 0 || !solids.surely_clear(start)) return;
    for (const Rect& way : solids.scene.ways) {
      if (std::min(start.x, end.x) < way.x0 || std::max(start.x, end.x) > way.x1) continue;
      const auto height = [&](double x) { return (way.y0 * (way.x1 - x) + way.y1 * (x - way.x0)) / (way.x1 - way.x0); };
      if (start.y > height(start.x) + move_slack) continue;
      if (end.y > height(end.x) + (after.boolean("ground") ? 0.5 : hair) + move_slack) {
        trial.fail(step, "move.mend.ways",
                   fmt::format("the body goes from ({}, {}), over the way {}, to ({}, {}), under it", start.x, start.y,
                               to_json(rect_value(way)), end.x, end.y));
      }
      const bool meets_slope = height(end.x) < start.y - 0.5 && after.boolean("ground");
      trial.reached("meets a slope in the air", meets_slope && !before.boolean("ground"));
      trial.reached("meets a slope while rising", meets_slope && before.number("vy") < -20);
      trial.reached("is held back", end.x == start.x && std::abs(before.number("vx")) > 30 && after.number("vx") == 0);
    }
  });
}

// The nearest free place is level with the start or against a face in x, and likewise in y. So each pair is tried.
void check_escape_point(Trial& trial) {
  const Solids solids(trial.test);
  const Point start = place_of(trial.test.given["body"]), end = place_of(trial.result(0));
  if (!solids.overlapping(start, hair + move_slack)) return;
  std::set<double> xs{start.x}, ys{start.y};
  for (const Rect& solid : solids.all) {
    xs.insert({solid.x0 - solids.w / 2, solid.x1 + solids.w / 2});
    ys.insert({solid.y0, solid.y1 + solids.h});
  }
  const auto distance = [&](Point place) { return std::hypot(place.x - start.x, place.y - start.y); };
  require_unblocked(trial, 0, solids, end, "move.mend.way-out");
  for (const double x : xs) {
    for (const double y : ys) {
      if (distance({x, y}) >= distance(end) - hair - move_slack || solids.overlapping({x, y}, move_slack)) continue;
      trial.fail(
          0, "move.mend.way-out",
          fmt::format("the body goes from ({}, {}), inside a solid, to ({}, {}), but ({}, {}) is free and nearer",
                      start.x, start.y, end.x, end.y, x, y));
    }
  }
  trial.reached(end.y == start.y ? "sideways" : end.x != start.x ? "by a corner" : end.y < start.y ? "up" : "down");
}

void draw_any_run(Draw& draw, Case& test) { (draw.chance(0.3) ? draw_stair_run : draw_rough_run)(draw, test); }

}  // namespace

std::vector<Property> move_clearance_properties() {
  return {
      {.id = "move/never-ends-in-a-solid",
       .rules = {"move.platform.blocked", "move.across.wall", "move.across.ledge", "move.vertical.floor",
                 "move.vertical.ceiling"},
       .generate = draw_rough_run,
       .oracle = check_solids,
       .branches = {"lands", "meets a wall", "meets a ceiling", "steps up"}},
      {.id = "move/never-passes-a-solid",
       .rules = {"move.mend.solids", "move.mend.stop", "move.mend.across", "move.mend.follow", "move.mend.vertical"},
       .level = Level::lockstep,
       .generate = draw_any_run,
       .oracle = check_solids,
       .branches = {"a long step meets a wall", "a long step lands", "meets a ceiling", "steps up"},
       .runs = 500},
      {.id = "move/never-falls-through-a-way",
       .rules = {"move.mend.ways", "move.mend.way", "move.mend.headroom"},
       .level = Level::lockstep,
       .generate = [](Draw& draw, Case& test) { (draw.chance(0.3) ? draw_rough_run : draw_stair_run)(draw, test); },
       .oracle = check_ways,
       .branches = {"meets a slope in the air", "meets a slope while rising", "is held back"},
       .runs = 500},
      {.id = "move/leaves-a-solid-by-the-nearest-way",
       .rules = {"move.mend.way-out", "move.mend.leave"},
       .level = Level::lockstep,
       .generate = draw_buried_body,
       .oracle = check_escape_point,
       .branches = {"sideways", "up", "down", "by a corner"}},
  };
}

}  // namespace tycho::conformance
