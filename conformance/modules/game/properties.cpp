#include <fmt/core.h>

#include <algorithm>

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/game/entities.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

constexpr int gormlak_period = 8;

// Most often to the right, where `draw_map` likes to put a door.
Tile draw_way(Draw& draw) {
  if (!draw.chance(0.55)) return {1, 0};
  return draw.pick<Tile>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}});
}

// From a brawl in a closet to a strip that is longer than sight.
void draw_map(Draw& draw, Case& test) {
  const int w = draw.column(1, draw.pick({4, 9, 17})), h = draw.row(1, 5);
  const int floor = draw.pick({12, 3, 40}), walls = draw.pick({3, 0, 8});
  std::vector<int> cells = draw.cells(w, h, [&] { return draw.weighted({floor, 2, walls, 1, 1}); });
  const Tile start{draw.column(0, w - 1), draw.row(0, h - 1)};
  std::vector<std::string> rows(h);
  for (int index = 0; index < w * h; ++index) rows[index / w] += ".g#+'"[cells[index]];
  const std::string scene = draw.pick({"@", "@", "@'g", "@'g", "@+", "@+g", "@gg"});
  for (int x = start.x; x < std::min<int>(w, start.x + scene.size()); ++x) rows[start.y][x] = scene[x - start.x];
  test.given = object({{"seed", draw.seed()}, {"map", rows}});
}

void draw_start(Draw& draw, Case& test) {
  if (!draw.chance(0.15)) return draw_map(draw, test);
  const Value options = object({{"w", draw.integer(9, 20)},
                                {"h", draw.integer(9, 16)},
                                {"rooms", list({draw.integer(1, 4), 4})},
                                {"side", list({3, 5})}});
  test.given = object({{"seed", draw.seed()}, {"options", options}});
  draw.maybe(0.5, [&] { test.given.set("gormlaks", draw.integer(0, 8)); });
  test.add("world");
}

void add_way(Case& test, const char* op, Tile way) { test.add(op, {way.x, way.y}); }

void add_waits(Case& test, int count) {
  for (int wait = 0; wait < count; ++wait) test.add("wait");
}

// Whether or not the game is ready for it.
void add_stray_command(Draw& draw, Case& test) {
  const std::string op = draw.pick({"move", "direction", "move", "direction", "wait", "open", "cancel", "quit"});
  Step& step = test.add(op);
  if (op == "move" || op == "direction") step.args = list({draw.integer(-1, 2), draw.integer(-2, 1)});
}

void add_command(Draw& draw, Case& test) {
  const Tile way = draw_way(draw);
  switch (draw.weighted({10, 6, 12, 4, 4, 2, 1})) {
    case 0: return add_waits(test, draw.integer(1, 2 * gormlak_period));
    case 1: return add_way(test, "move", way);
    case 2: test.add(draw.pick({"open", "close"})); return add_way(test, "direction", way);
    case 3:
      for (int blows = draw.integer(2, 12); blows > 0; --blows) add_way(test, "move", way);
      return;
    case 4: test.add(draw.pick({"look", "visible", "revealed", "messages", "world"})); return;
    case 5:
      test.add(draw.pick({"open", "close"}));
      draw.maybe(0.5, [&] { add_stray_command(draw, test); });
      test.add("cancel");
      return;
    default: return add_stray_command(draw, test);
  }
}

void add_commands(Draw& draw, Case& test, int most) {
  draw.repeat(0, most, [&] { add_command(draw, test); });
}

void referee_each_step(Case& test) {
  for (Step& step : test.steps) step.judge = object({{"play", object()}});
}

// By then a gormlak may stand in the doorway.
void add_late_close(Case& test) {
  add_waits(test, gormlak_period);
  test.add("close");
  add_way(test, "direction", {1, 0});
}

void draw_play(Draw& draw, Case& test) {
  draw_start(draw, test);
  draw.maybe(0.2, [&] { add_late_close(test); });
  add_commands(draw, test, 24);
  test.add(draw.pick({"look", "messages", "revealed"}));
  referee_each_step(test);
}

// A hall that is longer than sight.
void draw_hall(Draw& draw, Case& test) {
  std::vector<std::string> rows(draw.row(1, 3), std::string(draw.column(12, 18), '.'));
  rows[0][0] = '@';
  draw.maybe(0.5, [&] { rows[0][draw.integer(1, 2)] = draw.pick({'+', '\'', '#'}); });
  test.given = object({{"map", rows}});
  add_commands(draw, test, 3);
  test.add(draw.pick({"visible", "revealed"}));
  referee_each_step(test);
}

// Some play, a save, more play, the load, and that second play again.
void draw_replay(Draw& draw, Case& test) {
  draw_start(draw, test);
  add_commands(draw, test, 8);
  const bool prompted = draw.chance(0.2);
  if (prompted) test.add(draw.pick({"open", "close"}));
  test.add("save", {"a"});
  const std::size_t saved = test.steps.size();
  draw.maybe(0.9, [&] {
    if (prompted) add_way(test, "direction", draw_way(draw));
    add_commands(draw, test, 8);
    test.add(draw.pick({"look", "messages", "revealed"}));
  });
  const std::vector<Step> again(test.steps.begin() + saved, test.steps.end());
  test.add("load", {"a"});
  test.steps.insert(test.steps.end(), again.begin(), again.end());
  referee_each_step(test);
}

void check_replay(Trial& trial) {
  const auto step_of = [&](const char* op) {
    return std::ranges::find(trial.test.steps, op, &Step::op) - trial.test.steps.begin();
  };
  const std::size_t saved = step_of("save"), loaded = step_of("load");
  for (std::size_t step = loaded + 1; step < trial.size(); ++step) {
    const Value first_time = trial.raw_result(step - loaded + saved);
    trial.want(step, is_refusal(first_time) ? any_refusal() : first_time, "game.save.resume");
  }
}

// One gormlak, in or beside the character's row or column, and two or more tiles off.
void draw_in_line(Draw& draw, Case& test) {
  const int distance = draw.integer(2, 5), aside = draw.integer(-1, 1), sign = draw.pick({1, -1});
  const Tile offset = draw.chance(0.5) ? Tile{aside, sign * distance} : Tile{sign * distance, aside};
  std::vector<std::string> rows(std::abs(offset.y) + 1, std::string(std::abs(offset.x) + 1, draw.pick({'.', '#'})));
  const Tile start{std::max(-offset.x, 0), std::max(-offset.y, 0)};
  rows[start.y][start.x] = '@';
  rows[start.y + offset.y][start.x + offset.x] = 'g';
  test.given = object({{"map", rows}});
  add_waits(test, gormlak_period);
}

void check_unhurt(Trial& trial) {
  const Value& report = trial.result(trial.size() - 1);
  if (report.number("hitpoints") != 10) {
    trial.fail(
        trial.size() - 1, "game.gormlak.reach",
        fmt::format("want 10 hitpoints, got {}: the gormlak was two or more tiles off", report.number("hitpoints")));
  }
  trial.reached("it has just come adjacent",
                tile_from(report["gormlaks"][0]["at"]).squared_distance(tile_from(report["at"])) <= 2);
}

// One gormlak, walled off from the character, with a free tile beside it.
void draw_pen(Draw& draw, Case& test) {
  const int w = draw.column(2, 9), h = draw.row(1, 6);
  const std::vector<int> cells = draw.cells(w, h, [&] { return draw.chance(0.35); });
  const Tile lair{draw.column(0, w - 2), draw.row(0, h - 1)};
  std::vector<std::string> rows(h, "##");
  for (int index = 0; index < w * h; ++index) rows[index / w] += ".#"[cells[index]];
  rows[0][0] = '@';
  rows[lair.y].replace(2 + lair.x, 2, "g.");
  test.given = object({{"seed", draw.seed()}, {"map", rows}});
  test.add("look");
  draw.repeat(1, 16, [&] { add_waits(test, gormlak_period); });
}

void check_unstuck(Trial& trial) {
  const auto gormlak = [&](std::size_t step) { return trial.result(step)["gormlaks"][0]; };
  for (std::size_t step = gormlak_period; step < trial.size(); step += gormlak_period) {
    const Value before = gormlak(step - gormlak_period), after = gormlak(step);
    trial.reached("it changes its goal", before.has("goal") && before["goal"] != after["goal"]);
    if (before["at"] != after["at"]) continue;
    trial.fail(step, "game.gormlak.never-sticks",
               "the gormlak has been at " + tile_from(after["at"]).text() + " for 8 turns, with a free tile beside it");
  }
}

void draw_script(Draw& draw, Case& test) {
  draw_start(draw, test);
  draw.repeat(1, 4, [&] {
    switch (draw.weighted({6, 3, 1, 1})) {
      case 0: add_command(draw, test); return add_commands(draw, test, 4);
      case 1:
        test.add("save", {"a"});
        add_commands(draw, test, 2);
        test.add("load", {"a"});
        return;
      case 2: test.add("load", {"a", draw.pick({0, 1, 9})}); return;
      default: test.add("loadBytes", {list({120, 156, draw.integer(0, 255)})});
    }
  });
  draw.maybe(0.2, [&] { add_entity_calls(draw, test); });
}

void name_ops(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached(is_refusal(trial.raw_result(step)) ? "a refusal" : trial.op(step));
  }
}

}  // namespace

std::vector<Property> game_properties() {
  const std::vector<std::string> ops{"move", "wait",  "direction",    "cancel",   "save",
                                     "load", "world", "entities.add", "a refusal"};
  return {entity_map_property(),
          {.id = "game/any-play-keeps-the-rules",
           .rules = {"game.turn.count", "game.gormlak.chase", "game.gormlak.goal"},
           .generate = draw_play,
           .branches = {"killed", "died", "opened", "closed", "in-the-way", "a command is refused", "a gormlak chases",
                        "a gormlak picks a goal", "a gormlak keeps its goal", "a gormlak is boxed in",
                        "old messages are dropped"},
           .runs = 400},
          {.id = "game/the-character-sees-twelve-tiles",
           .rules = {"game.sight.visible", "game.sight.revealed"},
           .generate = draw_hall,
           .oracle = name_ops,
           .branches = {"visible", "revealed"},
           .runs = 60},
          {.id = "game/save-and-load-change-nothing",
           .rules = {"game.save.resume"},
           .generate = draw_replay,
           .oracle = check_replay,
           .branches = {"a prompt is loaded", "a goal is loaded"}},
          {.id = "game/gormlak-in-line-does-no-damage",
           .rules = {"game.gormlak.reach"},
           .generate = draw_in_line,
           .oracle = check_unhurt,
           .branches = {"it has just come adjacent"},
           .runs = 150},
          {.id = "game/no-gormlak-sticks",
           .rules = {"game.gormlak.never-sticks"},
           .generate = draw_pen,
           .oracle = check_unstuck,
           .branches = {"it changes its goal"},
           .runs = 150},
          {.id = "game/against-the-reference",
           .rules = {"game.report.fields", "game.load.atomic"},
           .generate = draw_script,
           .oracle = name_ops,
           .against_reference = true,
           .branches = ops},
          {.id = "game/in-step-with-the-reference",
           .rules = {"game.draws.step", "game.draws.goal", "game.format.fields"},
           .level = Level::lockstep,
           .generate = draw_script,
           .oracle = name_ops,
           .against_reference = true,
           .branches = ops}};
}

}  // namespace tycho::conformance
