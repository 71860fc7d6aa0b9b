#include "conformance/modules/move/generators.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "conformance/modules/collide/generators.hpp"
#include "conformance/modules/collide/scene.hpp"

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

Value default_options() {
  return object({{"walkUnder", 0.62}, {"runSpan", 0.28}, {"sprintFrom", 0.78}, {"sprintSpan", 0.12}, {"grabY", 0.5},
                 {"grabX", 0.6},      {"grabBelow", 3},  {"grabTop", 2},       {"grabBottom", 1},    {"leap", 0.7},
                 {"leapKick", 60},    {"letGoX", 0.6},   {"letGoY", 0.3},      {"dropY", 0.5},       {"dropFoot", 4},
                 {"dropTime", 0.25},  {"hop", 70},       {"hopGravity", 0.9},  {"stepMin", 2},       {"stepMax", 7},
                 {"follow", 7}});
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
    if (kind == "tiles") return SpaceDraw(draw_, SpaceDraw::Numbers::any).tiles_source();
    if (kind == "bounds") return object({{kind, list({x_ - near({5, 6, 20}), x_ + near({5, 6, 20})})}});
    if (kind == "ellipses") return object({{kind, list({object({{"x", x_}, {"y", y_}, {"rx", 9}, {"ry", 4}})})}});
    Value added = object({{kind, items(kind, 1)}});
    if (kind == "ladders") draw_.maybe(0.2, [&] { added.set("reach", draw_.pick({3, 0, 12})); });
    return added;
  }

 private:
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
  draw.maybe(0.4, [&] {
    x = draw.real(-100, 100);
    y = draw.integer(-100, 100);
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

Value draw_controls(Draw& draw) {
  Value controls = object(
      {{"ax", draw_push(draw)}, {"ay", draw_push(draw)}, {"jump", draw.chance(0.5)}, {"jumpHit", draw.chance(0.2)}});
  draw.maybe(0.15, [&] { controls.set("scale", draw.pick({2.0, 0.0, 0.7, 1.3})); });
  draw.maybe(0.2, [&] { controls.set("busy", draw.pick({0.5, 0.0, 0.15})); });
  return controls;
}

void draw_platform_script(Draw& draw, Case& test) {
  const Value body = draw_body(draw), tunable = usual_numbers().set("sprint", 150);
  Surroundings around(draw, body.number("x"), body.number("y"));
  Value space = list();
  draw.repeat(0, 6, [&] { space.push(around.source()); });
  const Value numbers = draw_settings(draw, tunable, draw.chance(0.3) ? tunable : usual_numbers(), 3);
  test.given = object({{"space", space}, {"body", body}, {"numbers", numbers}});
  draw.maybe(0.4, [&] { test.given.set("options", draw_settings(draw, default_options(), object(), 12)); });

  draw.repeat(1, 16, [&] {
    const int choice = draw.weighted({30, 1, 1, space.size() > 0 ? 3 : 0});
    if (choice == 0) {
      const double dt = draw.chance(0.4) ? draw.pick({1 / 60.0, 0.125, 0.0, 0.05, 0.25}) : 1 / 64.0;
      test.add("step", {draw_controls(draw), dt});
    } else if (choice == 1) {
      test.add("hits", {body.number("x") + draw.integer(-8, 8), body.number("y") + draw.integer(-8, 8)});
    } else if (choice == 2) {
      test.add("tune", {draw_settings(draw, tunable, object(), 4)});
    } else {
      const int index = draw.integer(0, static_cast<int>(space.size()) - 1);
      const std::string& kind = space[index].members()[0].key;
      if (kind == "tiles") {
        test.add("setTile", {index, draw.integer(0, 2), draw.integer(0, 2), draw.integer(0, 1)});
      } else if (kind != "bounds") {
        test.add("replace", {index, kind == "ellipses" ? list() : around.items(kind, 0)});
      }
    }
  });
}

void draw_topdown_script(Draw& draw, Case& test) {
  SpaceDraw space(draw, SpaceDraw::Numbers::any);
  test.given =
      object({{"space", space.space(1, 5)}, {"body", object({{"x", space.position()}, {"y", space.position()}})}});
  const double usual_radius = space.number(0, 2);
  draw.repeat(1, 20, [&] {
    if (draw.chance(0.05)) return space.add_edit(test);
    const double dx = draw.chance(0.8) ? space.number(-5, 5) : 0, dy = draw.chance(0.8) ? space.number(-5, 5) : 0;
    Step& step = test.add("topdown", {dx, dy, draw.chance(0.1) ? space.radius() : usual_radius});
    draw.maybe(0.3, [&] { step.args.push(draw_topdown_options(draw)); });
  });
}

}  // namespace tycho::conformance
