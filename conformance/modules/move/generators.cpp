#include "conformance/modules/move/generators.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "conformance/modules/collide/generators.hpp"
#include "conformance/modules/move/plain_step.hpp"

namespace tycho::conformance {
namespace {

using scene::rect_value;

// The thresholds come first, so that a shrunk case shows one.
double draw_push(Draw& draw) {
  double push = 0;
  draw.maybe(0.7, [&] {
    const double sign = draw.pick({1, -1});
    const double marked = draw.chance(0.5) ? draw.pick({0.5, 0.6, 0.3, 0.62, 0.78, 0.9}) : 1;
    push = sign * (draw.chance(0.2) ? draw.real(0, 1) : nudged(draw, marked));
  });
  return push;
}

// Sets a few of the settings, each to 0 or to a multiple of its usual value.
Value draw_settings(Draw& draw, const Value& usual, Value settings, int most) {
  draw.repeat(0, most, [&] {
    const Member setting = draw.pick(usual.members());
    const bool may_be_zero = setting.key != "w" && setting.key != "h" && !setting.key.ends_with("Span");
    const double factor = draw.pick({2.0, 0.5, may_be_zero ? 0 : 0.25, 0.7, 1.3});
    settings.set(setting.key, setting.value.as_number() * factor);
  });
  return settings;
}

// Draws shapes at the distances from the body that the rules name.
class Surroundings {
 public:
  Surroundings(Draw& draw, double x, double y) : draw_(draw), x_(x), y_(y) {}

  Value items(const std::string& kind, int least) {
    Value all = list();
    draw_.repeat(least, 3, [&] { all.push(kind == "ways" ? way() : kind == "ladders" ? ladder() : solid(kind)); });
    return all;
  }

  Value source() {
    const std::string kinds[] = {"boxes", "ways", "ladders", "props", "bounds", "tiles", "ellipses"};
    const std::string& kind = kinds[draw_.weighted({8, 9, 6, 1, 1, 2, 1})];
    if (kind == "tiles") return tiles();
    if (kind == "bounds") return object({{kind, list({x_ - near({5, 6, 20}), x_ + near({5, 6, 20})})}});
    if (kind == "ellipses") return object({{kind, list({object({{"x", x_}, {"y", y_}, {"rx", 9}, {"ry", 4}})})}});
    Value added = object({{kind, items(kind, 1)}});
    if (kind == "ladders") draw_.maybe(0.2, [&] { added.set("reach", draw_.pick({3, 0, 12})); });
    return added;
  }

 private:
  // A solid outside would bury the body, which leaves every step open.
  Value tiles() {
    if (x_ > 0 && y_ > 30) return draw_tiles_round(draw_, {x_ - 5, y_ - 30, x_ + 5, y_});
    Value source = SpaceDraw(draw_, SpaceDraw::Numbers::any).tiles_source();
    return scene::TileLayer(source["tiles"]).is_solid(-1, -1) ? object({{"boxes", list()}}) : source;
  }

  double near(std::initializer_list<double> marks) {
    const double mark = draw_.pick(marks);
    const double off = draw_.chance(0.3) ? draw_.pick({0.25, -0.25, 0.01, -0.01, 0.1, -0.7}) : 0;
    return nudged(draw_, mark + off);
  }

  Value solid(const std::string& kind) {
    const Value block = rect_value(box());
    return kind == "props" ? object({{"block", block}, {"done", draw_.chance(0.3)}}) : block;
  }

  scene::Rect box() {
    const int place = draw_.weighted({2, 4, 1});
    if (place == 0) return {x_ - 40, y_ + near({0, 0, 2, 5}), x_ + 40, y_ + 20};      // A floor.
    if (place == 2) return {x_ - 40, y_ - 50, x_ + 40, y_ - near({30, 32, 35, 37})};  // A ceiling.
    const double side = draw_.pick({1, -1}), face = x_ + side * near({5, 6, 4, 8}), back = face + side * 12;
    return {std::min(face, back), y_ + near({-40, -2, -4.5, -7, -8, 0, 2}), std::max(face, back), y_ + 20};
  }

  Value way() {
    const double y = y_ + near({0, 0, 0, 0.5, -0.5, 1, -1, 7, -7, 4});
    const double left = near({20, 20, 0}), right = near({20, 20, 3, 1});
    const double slope = draw_.chance(0.3) ? draw_.pick({0.5, -0.5, 1.0, -0.3}) : 0;
    return rect_value({x_ - left, y - slope * left, x_ + right, y + slope * right});
  }

  Value ladder() {
    const double x = x_ + near({0, 0, 3, 6, -6});
    const double one_end = y_ + near({-60, -60, -2, -4, 0, 3}), other_end = y_ + near({60, 60, 1, 3, 0, -30});
    return object({{"x", x}, {"y0", std::min(one_end, other_end)}, {"y1", std::max(one_end, other_end)}});
  }

  Draw& draw_;
  double x_, y_;
};

Value draw_body(Draw& draw) {
  double x = 0, y = 0;
  draw.maybe(0.5, [&] {
    x = draw.real(-60, 60);
    y = draw.chance(0.5) ? 48 : draw.integer(-100, 100);
  });
  Value body = body_at(x, y).set("ground", draw.chance(0.6)).set("face", draw.pick({1, -1}));
  draw.maybe(0.5, [&] { body.set("vx", draw.chance(0.5) ? draw.real(-200, 200) : draw.pick({98, -98})); });
  // At 1/64 s a step the usual gravity adds 11.25: these end at 0, at the hop's -70 and at maxFall.
  draw.maybe(0.4, [&] { body.set("vy", nudged(draw, draw.pick({-11.25, -81.25, 388.75, -200.0, 100.0}))); });
  draw.maybe(0.3, [&] { body.set("coyote", nudged(draw, draw.pick({1 / 64.0, 0.1}))); });
  draw.maybe(0.15, [&] { body.set("drop", nudged(draw, draw.pick({1 / 64.0, 0.25}))); });
  draw.maybe(0.1, [&] { body.set("walked", draw.real(0, 1000)); });
  return body;
}

Value draw_topdown_options(Draw& draw) {
  Value options = object();
  draw.maybe(0.4, [&] { options.set("bisect", draw.integer(0, 9)); });
  draw.maybe(0.4, [&] { options.set("round", draw.pick({0.5, 0.0, 0.25, 0.3, 1.0})); });
  draw.maybe(0.4, [&] { options.set("reach", draw.pick({1.0, 0.0, 0.5, 0.9})); });
  draw.maybe(0.4, [&] {
    Value turns = list();
    draw.repeat(0, 6, [&] {
      const double angle = draw.pick({1.0, 2.0, 0.5, 1.5, 0.3, 0.6, 0.7, 0.9, 1.2});  // [move.topdown.angles]
      turns.push(draw.chance(0.5) ? -angle : angle);
    });
    options.set("turns", turns);
  });
  return options;
}

// The last call of that op again, with one argument or one key of it as a fresh call has it.
void add_variation(Draw& draw, Case& test, const std::string& op, const Value& fresh) {
  const auto last = std::ranges::find(test.steps.rbegin(), test.steps.rend(), op, &Step::op);
  Value args = last == test.steps.rend() ? fresh : last->args;
  const int index = draw.integer(0, static_cast<int>(fresh.size()) - 1);
  if (fresh[index].size() > 0 && args.has(index)) {
    const Member key = draw.pick(fresh[index].members());
    args.set(index, Value(args[index]).set(key.key, key.value));
  } else if (index < static_cast<int>(args.size())) {
    args.set(index, fresh[index]);
  } else {
    args.push(fresh[index]);
  }
  test.add(op).args = args;
}

void add_platform_change(Draw& draw, Case& test, Surroundings& around) {
  const Value& space = test.given["space"];
  if (space.size() == 0 || draw.chance(0.35)) {
    Value some = draw_settings(draw, usual_numbers().set("sprint", 150), object(), 4);
    draw.maybe(0.3, [&] { some.set(draw.pick({"w", "h"}), Value()); });
    draw.maybe(0.3, [&] {
      const char* side = draw.pick({"w", "h"});
      some.set(side, draw.pick({20, 4, 40}));
    });
    test.add("tune", {some});
    return;
  }
  const int index = draw.integer(0, static_cast<int>(space.size()) - 1);
  const std::string& kind = space[index].members()[0].key;
  const Value& source = space[index][kind];
  if (kind == "tiles") {
    const auto near = [&](const char* axis) {
      return std::max(0.0, std::floor(test.given["body"].number(axis) / source.number("size"))) + draw.integer(-1, 1);
    };
    test.add("setTile", {index, near("x"), near("y"), draw.integer(0, 1)});
  } else if (kind != "bounds") {
    test.add("replace", {index, kind == "ellipses" ? list() : around.items(kind, 0)});
  }
}

}  // namespace

Value usual_numbers() {
  return object({{"w", 10},
                 {"h", 30},
                 {"speed", 98},
                 {"walk", 42},
                 {"accel", 1000},
                 {"airAccel", 640},
                 {"friction", 1300},
                 {"jump", 232},
                 {"gravity", 720},
                 {"maxFall", 400},
                 {"coyote", 0.1},
                 {"climb", 62}});
}

Value body_at(double x, double y) {
  return object({{"x", x},
                 {"y", y},
                 {"vx", 0},
                 {"vy", 0},
                 {"face", 1},
                 {"ground", false},
                 {"coyote", 0},
                 {"drop", 0},
                 {"ladder", nullptr},
                 {"walked", 0}});
}

Value still_controls(bool press) { return object({{"ax", 0}, {"ay", 0}, {"jump", true}, {"jumpHit", press}}); }

Value draw_tiles_round(Draw& draw, const scene::Rect& spared) {
  const double size = draw.pick({16, 8, 12});
  const int side = static_cast<int>(96 / size), sparseness = draw.pick({4, 12, 2});
  Value data = list();
  draw.group([&] {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const scene::Rect square{column * size, row * size, (column + 1) * size, (row + 1) * size};
        data.push(draw.chance(1.0 / sparseness) && !interiors_meet(square, spared) ? 1 : 0);
      }
    }
  });
  const Value grid = object({{"w", side}, {"h", side}, {"layers", list({object({{"name", "t"}, {"data", data}})})}});
  return object({{"tiles", object({{"grid", grid}, {"layer", 0}, {"size", size}, {"solid", list({0, 1})}})}});
}

Value draw_controls(Draw& draw) {
  Value controls = object(
      {{"ax", draw_push(draw)}, {"ay", draw_push(draw)}, {"jump", draw.chance(0.5)}, {"jumpHit", draw.chance(0.2)}});
  draw.maybe(0.15, [&] { controls.set("scale", draw.pick({2.0, 0.0, 0.7, 1.3})); });
  draw.maybe(0.2, [&] { controls.set("busy", draw.pick({0.5, 0.0, 0.15})); });
  draw.maybe(0.03, [&] { controls.set(draw.pick({"scale", "busy"}), Value()); });
  return controls;
}

void draw_platform_script(Draw& draw, Case& test) {
  const Value body = draw_body(draw), tunable = usual_numbers().set("sprint", 150);
  Surroundings around(draw, body.number("x"), body.number("y"));
  Value space = list();
  draw.repeat(0, 6, [&] { space.push(around.source()); });
  const Value numbers = draw_settings(draw, tunable, draw.chance(0.3) ? tunable : usual_numbers(), 3);
  test.given = object({{"space", space}, {"body", body}, {"numbers", numbers}});
  draw.maybe(0.4, [&] { test.given.set("options", draw_settings(draw, default_platform_options(), object(), 12)); });

  const auto step_args = [&] {
    const double dt = draw.chance(0.4) ? draw.pick({1 / 60.0, 0.125, 0.0, 0.05, 0.25}) : 1 / 64.0;
    return list({draw_controls(draw), dt});
  };
  draw.repeat(1, 16, [&] {
    const int choice = draw.weighted({24, 5, 3, 2});
    if (choice == 0) {
      test.add("step").args = step_args();
    } else if (choice == 1) {
      add_variation(draw, test, "step", step_args());
    } else if (choice == 2) {
      add_platform_change(draw, test, around);
    } else {
      // The same call on both sides of a change finds an answer that was kept. A still body repeats its queries too.
      const Value place = list({body.number("x") + draw.integer(-8, 8), body.number("y") + draw.integer(-8, 8)});
      const bool steps = draw.chance(0.4);
      const Value args = steps ? list({still_controls(false), 1 / 64.0}) : place;
      test.add(steps ? "step" : "hits").args = args;
      add_platform_change(draw, test, around);
      test.add(steps ? "step" : "hits").args = args;
    }
  });
}

void draw_topdown_script(Draw& draw, Case& test) {
  SpaceDraw space(draw, SpaceDraw::Numbers::any);
  test.given =
      object({{"space", space.space(1, 5)}, {"body", object({{"x", space.position()}, {"y", space.position()}})}});
  const double usual_radius = space.number(0, 2);
  draw.repeat(1, 20, [&] {
    const double dx = draw.chance(0.8) ? space.number(-5, 5) : 0, dy = draw.chance(0.8) ? space.number(-5, 5) : 0;
    Value args = list({dx, dy, draw.chance(0.1) ? space.radius() : usual_radius});
    draw.maybe(0.3, [&] { args.push(draw_topdown_options(draw)); });
    if (draw.chance(0.15)) return add_variation(draw, test, "topdown", args);
    test.add("topdown").args = args;
    // A body that was stopped asks the very same again, of a space that has changed.
    draw.maybe(0.06, [&] {
      space.add_edit(test, {test.given["body"].number("x") + dx, test.given["body"].number("y") + dy});
      test.add("topdown").args = args;
    });
  });
}

}  // namespace tycho::conformance
