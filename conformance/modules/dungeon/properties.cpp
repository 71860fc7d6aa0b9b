#include <algorithm>

#include "conformance/modules/dungeon/level.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

// In half tiles, on a circle of radius 65.
Tile draw_on_circle(Draw& draw) {
  const Tile tile = draw.pick<Tile>({{0, 65}, {16, 63}, {25, 60}, {33, 56}, {39, 52}});
  const Tile turned = draw.chance(0.5) ? Tile{tile.y, tile.x} : tile;
  return {draw.pick({1, -1}) * turned.x, draw.pick({1, -1}) * turned.y};
}

// Rich in rows, squares and circles, and now and then half a tile off one.
Value draw_points(Draw& draw) {
  const int shape = draw.weighted({4, 2, 3, 3}), scale = draw.pick({2, 1, 120});
  const Tile slope{draw.integer(0, 2), draw.integer(-2, 2)};
  Tiles taken;
  Value points = list();
  draw.repeat(0, 16, [&] {
    Tile tile;
    if (shape == 0) tile = {draw.integer(0, 3), draw.integer(0, 3)};
    if (shape == 1) tile.x = draw.integer(-20, 20);
    if (shape == 1) tile = {tile.x * slope.x, tile.x * slope.y};
    if (shape == 2) tile = draw_on_circle(draw);
    if (shape == 3) tile = {draw.integer(-60, 60), draw.integer(-60, 60)};
    tile = {tile.x * scale + draw.chance(0.06), tile.y * scale};
    if (taken.insert(tile).second) points.push(list({tile.x / 2.0, tile.y / 2.0}));
  });
  return points;
}

void name_layout(Trial& trial) {
  const Sites sites = sites_from(trial.args(0)[0]);
  const int count = static_cast<int>(sites.size());
  trial.reached("under three points", count < 3);
  trial.reached("all in a row", count >= 3 && triangulation_size(sites) == count - 1);
  std::set<std::int64_t> lengths, radii;
  for (const Site site : sites) radii.insert(site.x * site.x + site.y * site.y);
  trial.reached("all on a circle", count >= 4 && radii.size() == 1);
  for (const Value& edge : trial.result(0).items()) {
    const Site a = sites.at(edge.integer(0)), b = sites.at(edge.integer(1));
    trial.reached("equal lengths", !lengths.insert((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)).second);
  }
}

void draw_triangulation(Draw& draw, Case& test) {
  test.add("delaunay", {draw_points(draw)}).judge = judge_named("triangulation");
}

void draw_tree(Draw& draw, Case& test) { test.add("spanningTree", {draw_points(draw)}).judge = judge_named("tree"); }

void draw_door_map(Draw& draw, Case& test) {
  const int w = draw.column(1, 10), h = draw.row(1, 10);
  test.add("doorSites", {w, h, draw.cells(w, h, [&] { return draw.chance(0.33); })});
}

Tiles sites_asked_for(const Value& args) {
  return door_sites_by_pattern({args.integer(0), args.integer(1), args.integers(2)});
}

void check_door_sites(Trial& trial) {
  const Tiles sites = sites_asked_for(trial.args(0));
  trial.reached(sites.empty() ? "no site" : "some sites");
  trial.want(0, tiles_value(sites), "dungeon.doors.site");
}

Value draw_range(Draw& draw, int least, int most, int widest) {
  const int low = draw.integer(least, most);
  return list({low, low + draw.integer(0, widest)});
}

Value draw_shares(Draw& draw) {
  const auto [low, high] = std::minmax({draw.pick({0.0, 1.0, 0.5, 0.25, 0.9}), draw.pick({0.0, 1.0, 0.5, 0.1})});
  return list({low, high});
}

Value draw_options(Draw& draw) {
  Value options = object();
  // A size is seldom left out, since large levels are slow and make long failures.
  for (const char* name : {"w", "h"}) {
    if (!draw.chance(0.1)) options.set(name, draw.integer(3, 40));
  }
  draw.maybe(0.7, [&] { options.set("rooms", draw_range(draw, 1, 12, 6)); });
  draw.maybe(0.7, [&] { options.set("side", draw_range(draw, 1, 4, 5)); });
  draw.maybe(0.5, [&] { options.set("loops", draw_shares(draw)); });
  draw.maybe(0.5, [&] { options.set("doors", draw_shares(draw)); });
  return options;
}

void draw_level(Draw& draw, Case& test) { test.add("generate", {draw.seed(), draw_options(draw)}); }

// Says what the last step, a `generate` with options in range, must answer.
void expect_level(Case& test) {
  Step& step = test.steps.back();
  const Asked asked(step.args[1]);
  if (asked.capacity(asked.side[0]) >= asked.rooms[0]) {
    step.judge = judge_named("level");
  } else {
    step.want = any_refusal();
  }
}

void draw_judged_level(Draw& draw, Case& test) {
  draw_level(draw, test);
  expect_level(test);
}

// A level, others that differ from it in one argument, and the first again, as it was asked for or spelt out in full.
void draw_level_again(Draw& draw, Case& test) {
  const std::uint32_t seed = draw.seed();
  const Value options = draw_options(draw);
  const auto add = [&](std::uint32_t its_seed, const Value& its_options) {
    test.add("generate", {its_seed, its_options});
    expect_level(test);
  };
  add(seed, options);
  draw.repeat(1, 2, [&] {
    const char* name = draw.pick({"seed", "w", "h", "rooms", "side", "loops", "doors"});
    if (name == std::string("seed")) return add(seed ^ 1, options);
    add(seed, Value(options).set(name, draw_options(draw)[name]));
  });
  const Asked all(options);
  const Value in_full = object({{"doors", all.doors},
                                {"loops", all.loops},
                                {"side", all.side},
                                {"rooms", all.rooms},
                                {"h", all.h},
                                {"w", all.w}});
  add(seed, draw.chance(0.3) ? in_full : options);
  test.steps.back().fresh = draw.chance(0.04);
}

// The same points with one moved or two swapped, or the same cells with one flipped or in another shape.
void draw_near_twins(Draw& draw, Case& test) {
  if (draw.chance(0.3)) {
    draw_door_map(draw, test);
    const Value args = test.steps[0].args;
    const int cell = draw.integer(0, static_cast<int>(args[2].size()) - 1);
    test.add("doorSites", {args[1], args[0], args[2]});
    test.add("doorSites", {args[0], args[1], Value(args[2]).set(cell, 1 - args[2].integer(cell))});
    for (Step& step : test.steps) step.want = tiles_value(sites_asked_for(step.args));
    return;
  }
  const Value points = draw_points(draw).push(list({-0.5, 4000.5}));
  const int last = static_cast<int>(points.size()) - 1, other = draw.integer(0, last);
  const Value twin = draw.chance(0.5) ? Value(points).set(last, list({4000.5, -0.5}))
                                      : Value(points).set(last, points[other]).set(other, points[last]);
  for (const Value& each : {points, twin, points}) {
    const bool tree = draw.chance(0.5);
    test.add(tree ? "spanningTree" : "delaunay", {each}).judge = judge_named(tree ? "tree" : "triangulation");
  }
}

// These rooms have over 10¹⁴ layouts, even if each is put next to an earlier one.
void draw_near_seeds(Draw& draw, Case& test) {
  const Value options = object({{"w", 30}, {"h", 30}, {"rooms", list({8, 8})}, {"side", list({1, 4})}});
  const std::uint32_t seed = draw.seed();
  std::set<std::uint32_t> others{seed + 1, seed - 1, 0 - seed, ~seed, seed << 16 | seed >> 16};
  for (int bit = 0; bit < 32; ++bit) others.insert(seed ^ 1U << bit);
  others.erase(seed);
  test.add("generate", {seed, options}).judge = judge_named("level");
  for (const std::uint32_t other : others)
    test.add("generate", {other, options}).judge = judge_named("level", object({{"unlike", 1}}));
}

// The cases count over seeds 0, 1, 2 and so on. These are anywhere, and may differ only in their high bits.
void draw_batch(Draw& draw, Case& test) {
  // A side under 3 has no door site.
  const int w = draw.integer(18, 28), rooms = draw.integer(3, 5);
  const Value options = object(
      {{"w", w}, {"h", 46 - w}, {"rooms", list({rooms, rooms})}, {"side", list({3, 4})}, {"doors", list({0.4, 0.4})}});
  const std::uint32_t first = draw.seed(), stride = 1U << draw.pick({0, 8, 16, 24});
  for (std::uint32_t level = 0; level < 150; ++level) test.add("generate", {first + level * stride, options});
  test.steps.back().judge = judge_named("levels");
}

void name_level(Trial& trial) {
  const Value& level = trial.raw_result(0);
  if (is_refusal(level)) return trial.reached("the rooms do not fit");
  const Asked asked(trial.args(0)[1]);
  trial.reached("crowded", asked.capacity(asked.side[0]) < 2 * asked.rooms[0]);
  trial.reached("a loop", level["edges"].size() >= level["rooms"].size());
  trial.reached("doors", level["doors"].size() > 0);
}

void draw_bad_call(Draw& draw, Case& test) {
  if (draw.chance(0.3)) {
    Value points = draw_points(draw).push(list({1, 1})).push(list({1, 1}));
    test.add(draw.pick({"delaunay", "spanningTree"}), {points});
  } else {
    const Value range = draw.pick({list({1, 0}), list({-1, 1})});
    test.add("generate", {0, object({{draw.pick({"rooms", "side", "loops", "doors"}), range}})});
  }
}

void draw_script(Draw& draw, Case& test) {
  draw.repeat(1, 3, [&] {
    const int call = draw.weighted({2, 2, 2, 3, 1});
    if (call < 2) test.add(call == 0 ? "delaunay" : "spanningTree", {draw_points(draw)});
    if (call == 2) draw_door_map(draw, test);
    if (call == 3) draw_level(draw, test);
    if (call == 4) draw_bad_call(draw, test);
  });
}

void draw_random(Draw& draw, Case& test) {
  Value keys = list(), draws = list();
  draw.repeat(0, 3, [&] { keys.push(draw.integer(-1000, 1000)); });
  draw.repeat(1, 8, [&] {
    const int count = draw.integer(1, draw.pick({10, 2'000'000'000})), low = draw.integer(-9, 9);
    draws.push(draw.pick({list({"next"}), list({"state"}), list({"fraction"}), list({"below", count}),
                          list({"between", low, low + count}), list({"shuffle", count % 12})}));
  });
  test.add("random", {draw.seed(), keys, draws});
}

void name_ops(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached(is_refusal(trial.raw_result(step)) ? "a refusal" : trial.op(step));
  }
}

}  // namespace

std::vector<Property> dungeon_properties() {
  const std::vector<std::string> layouts{"under three points", "all in a row", "all on a circle", "equal lengths"};
  const std::vector<std::string> ops{"delaunay", "spanningTree", "doorSites", "generate", "a refusal"};
  return {{.id = "dungeon/triangulation-is-delaunay",
           .rules = {"dungeon.delaunay.empty-circle", "dungeon.delaunay.complete"},
           .generate = draw_triangulation,
           .oracle = name_layout,
           .branches = layouts,
           .runs = 600},
          {.id = "dungeon/tree-is-shortest",
           .rules = {"dungeon.tree.least"},
           .generate = draw_tree,
           .oracle = name_layout,
           .branches = layouts,
           .runs = 600},
          {.id = "dungeon/door-sites-are-tees",
           .rules = {"dungeon.doors.site"},
           .generate = draw_door_map,
           .oracle = check_door_sites,
           .branches = {"no site", "some sites"}},
          {.id = "dungeon/levels-are-lawful",
           .rules = {"dungeon.level.connected", "dungeon.options.fit"},
           .generate = draw_judged_level,
           .oracle = name_level,
           .branches = {"the rooms do not fit", "crowded", "a loop", "doors"},
           .runs = 500},
          {.id = "dungeon/a-level-does-not-hang-on-earlier-calls",
           .rules = {"dungeon.seed.repeat", "dungeon.options.defaults"},
           .generate = draw_level_again,
           .oracle = name_ops,
           .branches = {"generate", "a refusal"},
           .runs = 80},
          {.id = "dungeon/near-twins-get-their-own-answers",
           .rules = {"dungeon.delaunay.empty-circle", "dungeon.tree.least", "dungeon.doors.site"},
           .generate = draw_near_twins,
           .oracle = name_ops,
           .branches = {"delaunay", "spanningTree", "doorSites"},
           .runs = 80},
          {.id = "dungeon/every-bit-of-the-seed-matters",
           .rules = {"dungeon.seed.distinct"},
           .generate = draw_near_seeds,
           .oracle = name_ops,
           .branches = {"generate"},
           .runs = 3},
          {.id = "dungeon/choices-are-spread",
           .rules = {"dungeon.rooms.spread", "dungeon.doors.spread", "dungeon.start.spread"},
           .generate = draw_batch,
           .oracle = name_ops,
           .branches = {"generate"},
           .runs = 2},
          {.id = "dungeon/against-the-reference",
           .rules = {"dungeon.level.shape", "dungeon.options.ranges"},
           .generate = draw_script,
           .oracle = name_ops,
           .against_reference = true,
           .branches = ops},
          {.id = "dungeon/in-step-with-the-reference",
           .rules = {"dungeon.draws.rooms", "dungeon.delaunay.fan", "dungeon.tree.ties"},
           .level = Level::lockstep,
           .generate = draw_script,
           .oracle = name_ops,
           .against_reference = true,
           .branches = ops},
          {.id = "dungeon/random-in-step-with-the-reference",
           .rules = {"random.seed", "random.next", "random.below"},
           .level = Level::lockstep,
           .generate = draw_random,
           .oracle = name_ops,
           .against_reference = true,
           .branches = {"random"}}};
}

}  // namespace tycho::conformance
