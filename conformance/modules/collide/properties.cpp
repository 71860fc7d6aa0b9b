#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/collide/generators.hpp"
#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {

Property collide_ray_property();                  // ray_properties.cpp
std::vector<Property> collide_load_properties();  // load_properties.cpp

namespace {

using scene::Point;
using scene::Rect;
using scene::Scene;
using scene::Verdict;

void draw_script(Draw& draw, Case& test, SpaceDraw::Numbers numbers, const std::vector<std::string>& ops) {
  SpaceDraw space(draw, numbers);
  test.given.set("space", space.space(1, 7));
  draw.repeat(1, 32, [&] {
    const std::size_t steps_before = test.steps.size();
    space.add_query(test, draw.pick(ops));
    if (test.steps.size() > steps_before) draw.maybe(0.2, [&] { space.repeat_query(test); });
  });
}

// Brute force: every solid is listed, and each is tried.

void draw_exact_queries(Draw& draw, Case& test) {
  draw_script(draw, test, SpaceDraw::Numbers::exact,
              {"hits", "solidAt", "inTiles", "circleHits", "circleDepth", "way", "ladderAt"});
}

void check_hits(Trial& trial, std::size_t step, const Scene& scene) {
  const Value& args = trial.args(step);
  const Rect area{args.number(0), args.number(1), args.number(2), args.number(3)};
  std::vector<Rect> met = scene.rects_near(area);
  std::erase_if(met, [&](const Rect& solid) { return !interiors_meet(area, solid); });
  if (scene.sides) {
    const auto [left, right] = *scene.sides;
    if (left > area.x0) met.push_back({left - 100, -1e4, left, 1e4});
    if (right < area.x1) met.push_back({right, -1e4, right + 100, 1e4});
  }
  trial.reached("a box overlaps several solids", met.size() > 1);
  trial.reached("a box is clear", met.empty());
  trial.want(step, met.empty() ? Value() : rect_value(met.front()), met.size() > 1 ? "collide.hits.order" : "");
}

// A box holds a point when it holds the inside of a speck that has the point as its top left corner.
Verdict solid_at(const Scene& scene, Point spot) {
  const Rect speck{spot.x, spot.y, spot.x + 0.125, spot.y + 0.125};
  const auto holds = [&](const Rect& box) { return interiors_meet(speck, box); };
  return std::ranges::any_of(scene.rects_near(speck), holds) ? true : scene.touches(spot, 0);
}

void check_way(Trial& trial, std::size_t step, const Scene& scene) {
  const double x = trial.args(step).number(0), top = trial.args(step).number(1), bottom = trial.args(step).number(2);
  constexpr double doubt = 1e-9;
  std::vector<double> heights;
  for (const Rect& way : scene.ways) {
    if ((x - way.x0) * (way.x1 - x) < 0) continue;
    // One division of exact numbers: the height is correctly rounded, where the spec's is only close.
    const double run = std::max(way.x1 - way.x0, 1.0), along = x - way.x0;
    const double height = (way.y0 * (run - along) + way.y1 * along) / run;
    const bool at_an_end = std::abs(height - top) < doubt || std::abs(height - bottom) < doubt;
    if (at_an_end && way.y0 != way.y1) return;
    if (height >= top && height <= bottom) heights.push_back(height);
  }
  if (heights.empty()) return trial.want(step, Value(), "");
  trial.reached("a way is found");
  const Value& got = trial.result(step);
  const double highest = std::ranges::min(heights);
  if (!got.is_number() || std::abs(got.as_number() - highest) > doubt) trial.want(step, highest, "");
}

void check_ladder(Trial& trial, std::size_t step, const Scene& scene) {
  const Value& args = trial.args(step);
  const Rect line{args.number(0), args.number(1), args.number(0), args.number(2)};
  for (const auto& [ladder, reach] : scene.ladders) {
    const double x = ladder.number("x");
    if (!interiors_meet(line, {x - reach, ladder.number("y0"), x + reach, ladder.number("y1")})) continue;
    trial.reached("a ladder is found");
    return trial.want(step, ladder, "");
  }
  trial.want(step, Value(), "");
}

void check_by_brute_force(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const std::string& op = trial.op(step);
    if (op == "replace" || op == "setTile") continue;
    const Scene scene(trial.test, step);
    const Value& args = trial.args(step);
    const Point spot{args.number(0), args.number(1)};
    if (op == "hits") check_hits(trial, step, scene);
    if (op == "way") check_way(trial, step, scene);
    if (op == "ladderAt") check_ladder(trial, step, scene);

    Value want;  // Stays null where rounding decides.
    if (op == "solidAt") want = solid_at(scene, spot);
    if (op == "inTiles") want = scene.in_tiles(spot);
    if (op == "circleHits") want = scene.touches(spot, args.number(2));
    if (op == "circleDepth") want = scene.depth(spot, args.number(2));
    if (!want.is_null()) trial.want(step, want, "");
    trial.reached("a point is solid", op == "solidAt" && want == Value(true));
    trial.reached("a circle is partly in tiles", want.is_number() && want != Value(0) && want != Value(10));
  }
}

// Agreement: no geometry at all, only one query against another.

// A probe is these calls about one circle, then `inTiles` at each rim point.
enum ProbeCall : std::size_t { depth_call, circle_call, solid_call, ray_call, middle_call, first_rim_call };
constexpr std::size_t probe_calls = first_rim_call + 8;

void draw_probes(Draw& draw, Case& test) {
  SpaceDraw space(draw, SpaceDraw::Numbers::any);
  test.given.set("space", space.space(1, 5));
  draw.repeat(1, 4, [&] {
    const double x = space.position(), y = space.position(), r = space.radius();
    test.add("circleDepth", {x, y, r});
    test.add("circleHits", {x, y, r});
    test.add("solidAt", {x, y});
    test.add("ray", {x, y, x, y});
    test.add("inTiles", {x, y});
    for (const Point spot : scene::rim_of({x, y}, r)) test.add("inTiles", {spot.x, spot.y});
  });
}

void check_probes(Trial& trial) {
  for (std::size_t probe = 0; probe + probe_calls <= trial.size(); probe += probe_calls) {
    const auto says = [&](std::size_t call) { return trial.result(probe + call).as_boolean(); };
    const auto require = [&](bool holds, std::size_t call, const char* rule, const std::string& message) {
      if (!holds) trial.fail(probe + call, rule, message);
    };
    const bool in_tiles = says(middle_call), solid = says(solid_call), touches = says(circle_call);
    int depth = in_tiles ? 2 : 0;
    for (std::size_t call = first_rim_call; call < probe_calls; ++call) depth += says(call);
    const double answered = trial.result(probe + depth_call).as_number();
    require(answered == depth, probe_calls - 1, "collide.circle.depth",
            fmt::format("circleDepth said {}, but inTiles at the middle and the eight rim points adds up to {}",
                        answered, depth));
    require(touches || depth == 0, probe_calls - 1, "collide.circle.tiles",
            "circleHits said false, but inTiles is true at the middle or a rim point");
    require(solid || !in_tiles, middle_call, "collide.point.tiles", "the point is inTiles, but not solidAt");
    require(touches || !solid || trial.args(probe).number(2) == 0, solid_call, "collide.circle.box",
            "the point is solidAt, but circleHits said that a circle round it is clear");

    // The right side's own line is open to a point, and part of the side's box to a ray.
    const auto sides = Scene(trial.test, probe).sides;
    const bool on_right_side = sides && (*sides)[1] == trial.args(probe).number(0);
    require(on_right_side || solid != trial.result(probe + ray_call).is_null(), ray_call, "collide.ray.first",
            fmt::format("solidAt said {}, but a ray of no length there {}", solid, solid ? "misses" : "hits"));
    trial.reached("partly in tiles", depth % 10 != 0);
    trial.reached("solid outside tiles", solid && !in_tiles);
    trial.reached("clear", !touches);
  }
}

// Touching: the answers are known from how the case is built.

void draw_touching(Draw& draw, Case& test) {
  SpaceDraw numbers(draw, SpaceDraw::Numbers::any);
  // Away from 0, where the next double is too small for some JSON readers.
  Rect solid{numbers.number(1, 9), numbers.number(-19, -11), numbers.number(11, 19), numbers.number(-9, -2)};
  Value source = object({{"boxes", list({rect_value(solid)})}});
  if (draw.chance(0.4)) {
    const double size = draw.pick({16.0, 1.0, 0.25});  // Division by these is exact.
    const Value layer = object({{"name", "tiles"}, {"data", list({0, 0, 0, 1})}});
    const Value grid = object({{"w", 2}, {"h", 2}, {"layers", list({layer})}});
    source = object({{"tiles", object({{"grid", grid}, {"layer", 0}, {"size", size}, {"solid", list({0, 1})}})}});
    solid = {size, size, 2 * size, 2 * size};
  }
  test.given.set("space", list({source}));
  draw.repeat(1, 8, [&] {
    const bool overlaps = draw.chance(0.5);
    const auto face = [&](double at, double opposite) { return overlaps ? std::nextafter(at, opposite) : at; };
    const double margin = numbers.number(1, 4);
    Rect area{solid.x0 - margin, solid.y0 - margin, solid.x1 + margin, solid.y1 + margin};
    switch (draw.integer(0, 3)) {
      case 0: area.x1 = face(solid.x0, solid.x1); break;
      case 1: area.x0 = face(solid.x1, solid.x0); break;
      case 2: area.y1 = face(solid.y0, solid.y1); break;
      default: area.y0 = face(solid.y1, solid.y0); break;
    }
    Step& step = test.add("hits", {area.x0, area.y0, area.x1, area.y1});
    step.want = overlaps ? rect_value(solid) : Value();
    step.rules = {source.has("tiles") ? "collide.tiles.box" : "collide.hits.box"};
  });
}

void name_touching_branches(Trial& trial) {
  trial.reached(trial.test.given["space"][0].has("tiles") ? "a tile" : "a box");
  for (std::size_t step = 0; step < trial.size(); ++step)
    trial.reached(trial.result(step).is_null() ? "touching" : "one double in");
}

// A ray has the most ways to go wrong.
std::vector<std::string> weighted_queries() {
  return {"hits", "solidAt", "inTiles", "circleHits", "circleDepth",  "way",      "ladderAt",
          "ray",  "ray",     "ray",     "tiles.at",   "tiles.tileAt", "tiles.box"};
}

void draw_any_script(Draw& draw, Case& test) { draw_script(draw, test, SpaceDraw::Numbers::any, weighted_queries()); }

// Of a space that never changes, so that a library with only that query can be asked.
void draw_one_query(Draw& draw, Case& test) {
  SpaceDraw space(draw, SpaceDraw::Numbers::any);
  const std::string op = draw.pick(weighted_queries());
  test.given.set("space", space.space(1, 7));
  draw.repeat(1, 32, [&] { space.add_query(test, op); });
  if (test.steps.empty()) space.add_query(test, "solidAt");  // The space has no tiles to ask.
}

// Each query is asked again after an edit, which a function that was asked only once does not show.
void draw_space_built_again(Draw& draw, Case& test) {
  SpaceDraw space(draw, SpaceDraw::Numbers::any);
  test.given.set("space", space.space(1, 5));
  const bool chains = draw.chance(0.3);
  const std::string rule = chains ? "collide.space.chain" : "collide.live.function";
  test.add(chains ? "chain" : "useFunctions").rules = {rule};
  draw.repeat(1, 8, [&] {
    space.add_query(test, draw.pick({"hits", "solidAt", "circleHits", "way", "ladderAt", "ray"}));
    Step query = test.steps.back();
    space.add_edit(test, {query.args.number(0), query.args.number(1)});
    query.rules = {rule};
    test.steps.push_back(query);
  });
}

void name_script_branches(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const std::string& op = trial.op(step);
    const Value& result = trial.result(step);
    trial.reached(op, op == "replace" || op == "setTile");
    trial.reached(op + " finds something", !result.is_null() && result != Value(false) && result != Value(0));
    if (op != "ray" || result.is_null()) continue;
    trial.reached("a ray ends on a solid", result.number("t") == 1);
    for (const std::string kind : {"box", "ellipse", "tile"}) {
      trial.reached("a ray enters: " + kind, result.has(kind) && result.number("t") > 0);
    }
  }
}

}  // namespace

std::vector<Property> collide_properties() {
  std::vector<Property> properties{
      {.id = "collide/queries-equal-brute-force",
       .rules = {"collide.hits.order", "collide.hits.box", "collide.tiles.box", "collide.point.box",
                 "collide.smooth.blend", "collide.circle.box", "collide.circle.depth", "collide.way.highest",
                 "collide.ladder.first"},
       .generate = draw_exact_queries,
       .oracle = check_by_brute_force,
       .branches = {"a box overlaps several solids", "a box is clear", "a way is found", "a ladder is found",
                    "a point is solid", "a circle is partly in tiles"},
       .runs = 1000},
      {.id = "collide/queries-agree",
       .rules = {"collide.circle.depth", "collide.circle.tiles", "collide.point.tiles", "collide.ray.first"},
       .generate = draw_probes,
       .oracle = check_probes,
       .branches = {"partly in tiles", "solid outside tiles", "clear"}},
      {.id = "collide/touching-is-not-overlapping",
       .rules = {"collide.hits.box", "collide.tiles.box"},
       .generate = draw_touching,
       .oracle = name_touching_branches,
       .branches = {"a box", "a tile", "touching", "one double in"},
       .runs = 100},
      collide_ray_property(),
      {.id = "collide/against-the-reference",
       .rules = {"collide.space.kinds", "collide.space.order", "arithmetic.doubles", "arithmetic.order"},
       .generate = draw_any_script,
       .oracle = name_script_branches,
       .against_reference = true,
       .branches = {"replace", "setTile", "hits finds something", "solidAt finds something", "inTiles finds something",
                    "circleHits finds something", "circleDepth finds something", "way finds something",
                    "ladderAt finds something", "tiles.at finds something", "tiles.tileAt finds something",
                    "tiles.box finds something", "a ray ends on a solid", "a ray enters: box", "a ray enters: ellipse",
                    "a ray enters: tile"},
       .runs = 3000},
      {.id = "collide/one-query-against-the-reference",
       .rules = {"collide.space.kinds", "collide.space.order", "arithmetic.doubles", "arithmetic.order"},
       .generate = draw_one_query,
       .oracle = [](Trial& trial) { trial.reached(trial.op(0)); },
       .against_reference = true,
       .branches = weighted_queries(),
       .runs = 800},
      {.id = "collide/functions-and-chains-against-the-reference",
       .rules = {"collide.live.function", "collide.space.chain"},
       .generate = draw_space_built_again,
       .oracle = [](Trial& trial) { trial.reached(trial.op(0)); },
       .against_reference = true,
       .branches = {"useFunctions", "chain"},
       .runs = 150},
  };
  for (Property& property : collide_load_properties()) properties.push_back(std::move(property));
  return properties;
}

}  // namespace tycho::conformance
