#include "conformance/modules/move/rough_ground.hpp"

#include <algorithm>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/modules/move/generators.hpp"

namespace tycho::conformance {
namespace {

using scene::Rect;
using scene::rect_value;

// Where the soles start: far enough from the origin for a grid to lie all round.
constexpr double home = 48;

double draw_offset(Draw& draw, int low, int high) {
  const double whole = draw.integer(low, high);
  return draw.chance(0.3) ? whole + draw.pick({0.5, 0.3, 0.01, 0.005, -0.005}) : whole;
}

Value draw_numbers(Draw& draw) {
  Value numbers = usual_numbers();
  draw.maybe(0.3, [&] { numbers.set("w", draw.pick({16, 4, 7, 2})); });
  draw.maybe(0.3, [&] { numbers.set("h", draw.pick({4, 16, 2, 32})); });
  draw.maybe(0.3, [&] { numbers.set("speed", draw.pick({300, 1200})); });
  draw.maybe(0.2, [&] { numbers.set("jump", draw.pick({900, 90})); });
  draw.maybe(0.2, [&] { numbers.set("maxFall", 2000); });
  return numbers;
}

Rect box_of_body(const Value& numbers) {
  return {home - numbers.number("w") / 2, home - numbers.number("h"), home + numbers.number("w") / 2, home};
}

Rect draw_solid(Draw& draw) {
  const double x = home + draw_offset(draw, -40, 40), y = home + draw_offset(draw, -50, 30);
  const double thin = draw.pick({2.0, 0.25, 8.0, 30.0}), length = draw.integer(4, 80);
  switch (draw.weighted({3, 3, 1})) {
    case 0: return {x, y - length, x + thin, y + length};
    case 1: return {x - length, y, x + length, y + thin};
    default: return {x, home - draw.integer(1, 8), x + thin, home};
  }
}

// None that overlaps `spared`.
Value draw_solids(Draw& draw, const Rect& spared) {
  Value boxes = list();
  draw.maybe(0.6, [&] { boxes.push(rect_value({-200, home, 300, home + draw.pick({2, 40})})); });
  draw.repeat(0, 8, [&] {
    const Rect solid = draw_solid(draw);
    if (!interiors_meet(solid, spared)) boxes.push(rect_value(solid));
  });
  return object({{"boxes", boxes}});
}

// Ways joined end to end, which run from the foot in the direction `side`.
Value draw_stairs(Draw& draw, scene::Point foot, double side) {
  Value ways = list();
  draw.repeat(1, 4, [&] {
    const double run = draw.pick({40, 4, 12, 25});
    const scene::Point end{foot.x + side * run, foot.y - run * draw.pick({1.0, 0.5, 0.0, 3.0, 0.1, 6.0, -1.0})};
    ways.push(rect_value(side > 0 ? Rect{foot.x, foot.y, end.x, end.y} : Rect{end.x, end.y, foot.x, foot.y}));
    foot = end;
  });
  return object({{"ways", ways}});
}

// Mostly the stick hard over to one side, held for a few steps.
void draw_steps(Draw& draw, Case& test, double side) {
  const double usual_dt = draw.pick({1 / 60.0, 0.1, 0.25, 1 / 30.0, 0.5});
  draw.repeat(1, 6, [&] {
    Value controls = draw_controls(draw);
    if (draw.chance(0.7)) controls.set("ax", side);
    const double dt = draw.chance(0.1) ? draw.pick({1.0, 0.0, 1 / 60.0}) : usual_dt;
    for (int held = draw.integer(1, 4); held > 0; --held) {
      test.add("step", {controls, dt});
      controls.set("jumpHit", false);
    }
  });
}

Value draw_moving_body(Draw& draw, double side) {
  Value body = body_at(home, home).set("ground", draw.chance(0.5)).set("vx", side * draw.pick({98, 0, 300}));
  if (!body.boolean("ground")) body.set("vy", draw.pick({0, -40, -60, -232, 400, -900}));
  return body;
}

}  // namespace

void draw_rough_run(Draw& draw, Case& test) {
  const double side = draw.pick({1, -1});
  const Value numbers = draw_numbers(draw);
  const Rect body = box_of_body(numbers);
  Value space = list({draw_solids(draw, body)});
  draw.maybe(0.3, [&] { space.push(draw_tiles_round(draw, body)); });
  draw.maybe(0.2, [&] {
    space.push(object({{"bounds", list({body.x0 - draw.integer(0, 30), body.x1 + draw.integer(0, 30)})}}));
  });
  draw.repeat(0, 2, [&] {
    const scene::Point foot{home + draw_offset(draw, -20, 20), home + draw.pick({0, 0, 5, 20, -3})};
    space.push(draw_stairs(draw, foot, side));
  });
  draw.maybe(0.25, [&] {
    const Value ladder = object({{"x", home + draw.integer(-20, 20)}, {"y0", -20}, {"y1", home + 20}});
    space.push(object({{"ladders", list({ladder})}, {"reach", 24}}));
  });
  test.given = object({{"space", space}, {"body", draw_moving_body(draw, side)}, {"numbers", numbers}});
  draw.maybe(0.2, [&] {
    test.given.set("options", object({{"stepMax", draw.pick({40, 0, 12})}, {"follow", draw.pick({40, 0, 3})}}));
  });
  draw_steps(draw, test, side);
}

void draw_stair_run(Draw& draw, Case& test) {
  const double side = draw.pick({1, -1});
  const Value numbers = draw_numbers(draw);
  const double ahead = draw.chance(0.6) ? -2 : draw.pick({0, 1, 6});
  const scene::Point foot{home + side * ahead, home + std::max(0.0, -ahead) + draw.pick({0.0, 0.3, 2.0})};
  Value space = list({draw_stairs(draw, foot, side)});
  draw.maybe(0.5, [&] { space.push(object({{"boxes", list({rect_value({-200, foot.y, 300, foot.y + 9})})}})); });
  draw.maybe(0.3, [&] {
    const double roof = box_of_body(numbers).y0 - draw_offset(draw, 1, 12);
    space.push(object({{"boxes", list({rect_value({-200, roof - 2, 300, roof})})}}));
  });
  Value body = draw_moving_body(draw, side);
  // Near the top of a hop, the slope rises faster than the body does.
  draw.maybe(0.4, [&] {
    body.set("ground", false).set("vx", side * 300).set("vy", draw.pick({-40, -25, -90, 0}));
    test.add("step", {still_controls(false).set("ax", side), 1 / 60.0});
  });
  test.given = object({{"space", space}, {"body", body}, {"numbers", numbers}});
  draw_steps(draw, test, side);
}

void draw_buried_body(Draw& draw, Case& test) {
  const Rect nowhere{1e6, 1e6, 1e6, 1e6};
  Value space = list({draw_solids(draw, nowhere)});
  draw.maybe(0.3, [&] { space.push(draw_tiles_round(draw, nowhere)); });
  draw.maybe(0.3, [&] {
    const double left = home + draw.integer(-60, 10);
    space.push(object({{"bounds", list({left, left + draw.integer(16, 80)})}}));
  });
  const double x = home + draw_offset(draw, -9, 9), y = home + draw_offset(draw, -9, 9);
  test.given = object({{"space", space}, {"body", body_at(x, y)}, {"numbers", draw_numbers(draw)}});
  test.add("step", {still_controls(false), 0});
}

}  // namespace tycho::conformance
