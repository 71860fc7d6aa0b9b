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
  test.add("delaunay", {draw_points(draw)}).judge = object({{"triangulation", object()}});
}

void draw_tree(Draw& draw, Case& test) {
  test.add("spanningTree", {draw_points(draw)}).judge = object({{"tree", object()}});
}

void draw_door_map(Draw& draw, Case& test) {
  const int w = draw.column(1, 10), h = draw.row(1, 10);
  test.add("doorSites", {w, h, draw.cells(w, h, [&] { return draw.chance(0.33); })});
}

void check_door_sites(Trial& trial) {
  const Value& args = trial.args(0);
  const Tiles sites = door_sites_by_pattern({args.integer(0), args.integer(1), args.integers(2)});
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

int capacity_for(const Asked& asked) {
  const int side = static_cast<int>(asked.side[0]);
  int capacity = 0;
  for (int y = 1; y + side < asked.h; y += side + 1) {
    for (int x = 1; x + side < asked.w; x += side + 1) ++capacity;
  }
  return capacity;
}

void draw_judged_level(Draw& draw, Case& test) {
  draw_level(draw, test);
  Step& step = test.steps.back();
  const Asked asked(step.args[1]);
  if (capacity_for(asked) >= asked.rooms[0]) {
    step.judge = object({{"level", object()}});
  } else {
    step.want = any_refusal();
  }
}

void name_level(Trial& trial) {
  const Value& level = trial.raw_result(0);
  if (is_refusal(level)) return trial.reached("the rooms do not fit");
  const Asked asked(trial.args(0)[1]);
  trial.reached("crowded", capacity_for(asked) < 2 * asked.rooms[0]);
  trial.reached("a loop", level["edges"].size() >= level["rooms"].size());
  trial.reached("doors", level["doors"].size() > 0);
}

void draw_bad_call(Draw& draw, Case& test) {
  if (draw.chance(0.3)) {
    Value points = draw_points(draw).push(list({1, 1})).push(list({1, 1}));
    test.add(draw.pick({"delaunay", "spanningTree"}), {points});
  } else {
    const Value range = draw.pick({list({1, 0}), list({-1, 1}), list({1})});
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
