#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/game/entities.hpp"
#include "conformance/modules/game/saves.hpp"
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
  const int rooms = draw.integer(1, 4), side = draw.integer(2, 3);
  Value options = object({{"w", draw.integer(9, 20)},
                          {"h", draw.integer(9, 16)},
                          {"rooms", list({rooms, draw.pick({rooms, 4})})},
                          {"side", list({side, side + 2})}});
  draw.maybe(0.3, [&] { options.set("doors", draw.pick({list({0, 0}), list({1, 1}), list({0.25, 0.5})})); });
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
  for (Step& step : test.steps) step.judge = judge_named("play");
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

// Those steps once more, each wanting the answer that it had.
void repeat_steps(Case& test, std::size_t first, std::size_t end, const char* rule) {
  for (std::size_t step = first; step < end; ++step) {
    const Step earlier = test.steps[step];
    test.steps.push_back({.op = earlier.op,
                          .args = earlier.args,
                          .judge = judge_named("sameAs", object({{"step", step + 1}})),
                          .rules = {rule}});
  }
}

// Few, since each starts a process.
bool draw_freshness(Draw& draw) { return draw.chance(0.1); }

// A play, and the same again from the start.
void draw_rerun(Draw& draw, Case& test) {
  draw_start(draw, test);
  add_waits(test, 2 * gormlak_period);
  add_commands(draw, test, 8);
  referee_each_step(test);
  const std::size_t again = test.steps.size();
  repeat_steps(test, 0, again, "game.seed.repeat");
  test.steps[again].given = test.given;
  test.steps[again].fresh = draw_freshness(draw);
}

// A save is taken to a game that began otherwise, first spoilt and then whole, and the play after it is repeated there.
void draw_journey(Draw& draw, Case& test) {
  draw_start(draw, test);
  add_commands(draw, test, 6);
  const std::size_t saved = test.steps.size();
  test.add("save", {"a"});
  for (const char* question : {"world", "revealed", "messages"}) test.add(question);
  add_commands(draw, test, 8);

  const std::size_t arrived = test.steps.size();
  Case elsewhere;
  draw_map(draw, elsewhere);
  test.add("wait").given = elsewhere.given;
  test.steps.back().fresh = draw_freshness(draw);
  draw.maybe(0.6, [&] {
    const Alteration spoilt = draw.pick(save_alterations());
    test.add("loadBytes").reuse = Reuse{saved, spoilt};
    test.steps.back().rules = {spoilt.name.ends_with("ewer") ? "game.load.newer" : "game.load.damaged"};
    test.add(draw.pick({"look", "world", "revealed"}));
  });
  test.add("loadBytes").reuse = Reuse{saved};
  referee_each_step(test);
  repeat_steps(test, saved + 1, arrived, "game.save.anywhere");
}

void name_journey(Trial& trial) {
  trial.reached("another process", std::ranges::any_of(trial.test.steps, &Step::fresh));
}

// Saves under several names are loaded in any order, and more than once.
void draw_named_saves(Draw& draw, Case& test) {
  draw_map(draw, test);
  const std::vector<std::string> names{"a", "b", "A", "", "é", "è", "e\u0301", "__proto__", "a/b", "🐉", "🐊"};
  const std::vector<std::string> used{draw.pick(names), draw.pick(names), draw.pick(names)};
  draw.maybe(0.4, [&] { add_waits(test, gormlak_period); });
  test.add("save", {used[0]});
  draw.repeat(2, 8, [&] {
    add_command(draw, test);
    test.add(draw.pick({"save", "load"}), {draw.pick(used)});
    draw.maybe(0.4, [&] { test.add(draw.pick({"visible", "revealed", "messages", "world"})); });
  });
  referee_each_step(test);
}

// A seed, its neighbours, and each that differs from it in one bit.
std::vector<std::uint32_t> draw_near_seeds(Draw& draw) {
  const std::uint32_t seed = draw.seed();
  std::set<std::uint32_t> others{seed + 1, seed - 1, 0 - seed};
  for (int bit = 0; bit < 32; ++bit) others.insert(seed ^ 1U << bit);
  others.erase(seed);
  std::vector<std::uint32_t> seeds{seed};
  seeds.insert(seeds.end(), others.begin(), others.end());
  return seeds;
}

// These rooms and their corridors have over 10¹² layouts.
void draw_near_levels(Draw& draw, Case& test) {
  const Value options = object({{"w", 22}, {"h", 22}, {"rooms", list({7, 7})}, {"side", list({1, 3})}});
  for (const std::uint32_t seed : draw_near_seeds(draw)) {
    const Value parameters = test.steps.empty() ? object() : object({{"unlike", 1}});
    test.add("world").judge = judge_named("play", parameters);
    test.steps.back().given = object({{"seed", seed}, {"options", options}});
  }
}

// Each gormlak is in the middle of a cell, whose four corners are as far off: 2⁴⁸ ways for their first turn to go.
void draw_near_plays(Draw& draw, Case& test) {
  std::string row = "@";
  for (int cell = 0; cell < 24; ++cell) row += "#.g.";
  for (const std::uint32_t seed : draw_near_seeds(draw)) {
    test.add("wait").given = object({{"seed", seed}, {"map", list({row})}});
    add_waits(test, gormlak_period - 1);
  }
  test.steps.back().judge = judge_named("games");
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

Value only_gormlak(Trial& trial, std::size_t step) {
  const Value& gormlaks = trial.result(step)["gormlaks"];
  if (gormlaks.size() != 1)
    trial.fail(step, "game.report.fields", fmt::format("want 1 gormlak, got {}", gormlaks.size()));
  return gormlaks[0];
}

void check_unhurt(Trial& trial) {
  const Value& report = trial.result(trial.size() - 1);
  if (report.number("hitpoints") != 10) {
    trial.fail(
        trial.size() - 1, "game.gormlak.reach",
        fmt::format("want 10 hitpoints, got {}: the gormlak was two or more tiles off", report.number("hitpoints")));
  }
  trial.reached("it has just come adjacent",
                tile_from(only_gormlak(trial, trial.size() - 1)["at"]).squared_distance(tile_from(report["at"])) <= 2);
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
  const auto gormlak = [&](std::size_t step) { return only_gormlak(trial, step); };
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
          {.id = "game/a-save-loads-anywhere-unless-spoilt",
           .rules = {"game.save.anywhere", "game.load.newer", "game.load.damaged", "game.load.atomic"},
           .generate = draw_journey,
           .oracle = name_journey,
           .branches = {"another process", "a command is refused", "a goal is loaded"},
           .runs = 80},
          {.id = "game/named-saves-stay-apart",
           .rules = {"game.save.names", "game.save.resume"},
           .generate = draw_named_saves,
           .branches = {"a command is refused", "a goal is loaded"},
           .runs = 80},
          {.id = "game/a-seed-replays-its-game",
           .rules = {"game.seed.repeat"},
           .generate = draw_rerun,
           .oracle = name_journey,
           .branches = {"another process", "a gormlak picks a goal"},
           .runs = 50},
          {.id = "game/every-bit-of-the-seed-matters-to-the-level",
           .rules = {"game.seed.distinct"},
           .generate = draw_near_levels,
           .oracle = name_ops,
           .branches = {"world"},
           .runs = 1},
          {.id = "game/every-bit-of-the-seed-matters-to-the-play",
           .rules = {"game.seed.distinct", "game.gormlak.ties"},
           .generate = draw_near_plays,
           .branches = {"a gormlak picks a goal"},
           .runs = 1},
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
