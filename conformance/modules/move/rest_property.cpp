#include <string>

#include "conformance/modules/move/generators.hpp"
#include "conformance/runner/property.hpp"

// A body rests or pushes at a wall for many calls, and then its surroundings change. One that was put to sleep, or
// that keeps its contacts, does not notice.
namespace tycho::conformance {
namespace {

enum Source { floor_source, wall_source };

// The tile at (column, row) of 32 px, as a source of that kind.
Value block(const std::string& kind, int column, int row) {
  const double x = 32.0 * column, y = 32.0 * row;
  if (kind == "tiles") {
    Value data = list();
    for (int cell = 0; cell < 9; ++cell) data.push(cell == 3 * row + column ? 1 : 0);
    const Value grid = object({{"w", 3}, {"h", 3}, {"layers", list({object({{"name", "t"}, {"data", data}})})}});
    return object({{kind, object({{"grid", grid}, {"layer", 0}, {"size", 32}, {"solid", list({0, 1})}})}});
  }
  const Value box = scene::rect_value({x, y, x + 32, kind == "ways" ? y : y + 32});
  return object({{kind, list({kind == "props" ? object({{"block", box}}) : box})}});
}

// A list keeps its length: its one item goes far away.
void add_removal(Case& test, Source source) {
  const int index = source;
  const std::string kind = test.given["space"][index].members()[0].key;
  if (kind == "tiles") {
    test.add("setTile", {index, 1 + index, 2 - index, 0});
  } else {
    test.add("replace", {index, block(kind, 9, 9)[kind]});
  }
}

void draw_rest(Draw& draw, Case& test) {
  const bool is_platform = draw.chance(0.7), pushes = !is_platform || draw.chance(0.4);
  const Value floor = block(draw.pick({"boxes", "props", "tiles", "ways"}), 1, 2);
  const Value wall = block(draw.pick({"boxes", "props", "tiles"}), 2, 1);
  test.given.set("space", list({floor, wall}));
  test.given.set("body", is_platform ? body_at(58, 64).set("ground", true) : object({{"x", 56}, {"y", 48}}));
  if (is_platform) test.given.set("numbers", usual_numbers());

  const Value args = is_platform ? list({still_controls(false).set("ax", pushes ? 1 : 0), 1 / 64.0})
                                 : list({2, 0, 8, object({{"turns", list()}})});
  const auto carry_on = [&](int calls) {
    for (int call = 0; call < calls; ++call) test.add(is_platform ? "step" : "topdown").args = args;
  };
  carry_on(draw.pick({12, 70, 140, 300}));
  if (draw.chance(0.75)) {
    add_removal(test, !is_platform || (pushes && draw.chance(0.7)) ? wall_source : floor_source);
  } else if (is_platform) {
    test.add("tune", {object({{"w", 4}, {"coyote", 0.5}})});
  } else {
    test.add("topdown", {2, 0, 4});
  }
  carry_on(3);
  if (is_platform) draw.repeat(0, 4, [&] { test.add("step", {draw_controls(draw), 1 / 64.0}); });
}

void name_rest_branches(Trial& trial) {
  trial.reached(trial.op(0));
  trial.reached("over 256 calls", trial.size() > 256);
}

}  // namespace

Property move_rest_property() {
  return {.id = "move/a-body-at-rest-notices-a-change",
          .rules = {"move.platform.phases", "move.platform.numbers", "move.topdown.clear"},
          .generate = draw_rest,
          .oracle = name_rest_branches,
          .against_reference = true,
          .branches = {"step", "topdown", "over 256 calls"},
          .runs = 50};
}

}  // namespace tycho::conformance
