#include <algorithm>
#include <tuple>

#include "conformance/modules/path/generators.hpp"
#include "conformance/modules/path/route_judge.hpp"
#include "conformance/modules/path/terrain.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace path {
namespace {

void name_search(Trial& trial, std::size_t step, const Findable& found) {
  const Value &given = trial.test.given, &args = trial.args(step);
  const bool walks = found.cost && found.from != found.to, capped = given.integer("cap", 0) != 0;
  trial.reached("no walk", found.from && found.to && !found.cost);
  trial.reached("same tile", found.from && found.from == found.to);
  trial.reached("costs", walks && given.has("costs"));
  if (given.has("level")) trial.reached("climbs", walks);
  if (walks) trial.reached("detour", *found.cost > Terrain(given).estimate(*found.from, *found.to) + 0.5);
  trial.reached("snapped", walks && (found.from != tile_in(args, 0) || found.to != tile_in(args, 2)));
  trial.reached("nothing to snap to", !found.from || !found.to);
  trial.reached("within the cap", walks && capped && !found.may_be_null);
  trial.reached("past the cap", walks && !found.may_be_walk);
  trial.reached("cheaper than the estimate",
                walks && *found.cost < Terrain(given).estimate(*found.from, *found.to) - 0.01);
  trial.reached("asked again", walks && step > 0 && args == trial.args(0));
}

// Dijkstra's algorithm says what each walk must cost, and how many tiles a search can take.
void check_searches(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Findable found = findable(trial.test.given, trial.args(step), trial.test.level);
    name_search(trial, step, found);
    if (const Value judge = found.judge(); !judge.is_null()) {
      judge_walk(trial, step, judge["path"]);
    } else if (!found.from || !found.to) {
      trial.want(step, Value(), "path.find.snap");
    } else if (found.from == found.to) {
      trial.want(step, list({found.to->value()}), "path.find.same-tile");
    } else {
      trial.want(step, Value(), found.cost ? cap_rule(trial.test.level) : "path.find.none");
    }
  }
}

void check_distances(Trial& trial) {
  const Terrain terrain(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Value& args = trial.args(step);
    const Tile start = tile_in(args);
    const char* rule = "path.distances.steps";
    if (args.has(3)) rule = "path.distances.array";
    if (args.has(2)) rule = "path.distances.avoid";
    if (!terrain.walkable(start)) rule = terrain.inside(start) ? "path.distances.start" : "path.distances.outside";
    trial.reached("from outside", !terrain.inside(start));
    trial.reached("from a solid tile", terrain.inside(start) && !terrain.walkable(start));
    trial.reached("avoid", args.has(2));
    trial.reached("the caller's array", args.has(3));
    trial.want(step, steps_to_each_tile(terrain, start, args[2]), rule);
  }
}

void check_nears(Trial& trial) {
  const Terrain terrain(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Tile point = tile_in(trial.args(step));
    const Value& range = trial.args(step)[2];
    const auto nearest = terrain.nearest(point, range);
    const bool by_default = range.is_null();
    trial.reached("from outside", nearest && !terrain.inside(point));
    trial.reached("the last default ring", by_default && nearest && !terrain.nearest(point, 6));
    trial.reached("one ring too far", by_default && !nearest && terrain.nearest(point, 8));
    const bool about_range = !nearest || trial.result(step).is_null();
    trial.want(step, nearest ? nearest->value() : Value(), about_range ? "path.near.range" : "");
  }
}

struct Journey {
  double cost = 0;
  std::vector<std::size_t> links;
  std::vector<Value> places, legs;
  std::vector<double> sums;  // At each place after the first.
};

// Every route that visits no place twice. A link is its call's arguments.
void every_route(const std::vector<Value>& links, const Value& goal, const Journey& begun, std::vector<Journey>& all) {
  if (begun.places.back() == goal) return all.push_back(begun);
  for (std::size_t number = 0; number < links.size(); ++number) {
    const Value& link = links[number];
    for (const int end : {0, 1}) {
      if (link[end] != begun.places.back() || (end == 1 && link.boolean(4, false))) continue;
      if (std::ranges::count(begun.places, link[1 - end]) != 0) continue;
      Journey longer = begun;
      longer.sums.push_back(longer.cost += link.number(2));
      longer.links.push_back(number);
      longer.places.push_back(link[1 - end]);
      if (link.has(3)) longer.legs.push_back(link[3]);
      every_route(links, goal, longer, all);
    }
  }
}

// Whether `other` comes to a place of `best` at a lesser sum.
bool begins_cheaper(const Journey& other, const Journey& best) {
  for (std::size_t theirs = 0; theirs < other.sums.size(); ++theirs) {
    for (std::size_t ours = 0; ours < best.sums.size(); ++ours) {
      if (other.places[theirs + 1] == best.places[ours + 1] && other.sums[theirs] < best.sums[ours]) return true;
    }
  }
  return false;
}

void check_route(Trial& trial, std::size_t step, const std::vector<Value>& links) {
  const Value &start = trial.args(step)[0], &goal = trial.args(step)[1];
  std::vector<Journey> all;
  if (std::ranges::any_of(links, [&](const Value& link) { return link[0] == start || link[1] == start; })) {
    every_route(links, goal, {.places = {start}}, all);
  }
  trial.reached("no route", all.empty());
  if (all.empty()) return trial.want(step, Value(), "path.route.none");

  const Journey best =
      std::ranges::min(all, {}, [](const Journey& route) { return std::tie(route.cost, route.links); });
  std::erase_if(all, [&](const Journey& route) { return route.cost != best.cost; });
  const bool tied = all.size() > 1;
  const bool by_rounding = std::ranges::any_of(all, [&](const Journey& route) { return begins_cheaper(route, best); });
  trial.reached("tie", tied);
  trial.reached("tie won by the longer route",
                std::ranges::any_of(all, [&](const Journey& route) { return route.links.size() < best.links.size(); }));
  trial.reached("tie won by a dearer beginning", by_rounding);
  trial.reached("free link", std::ranges::any_of(best.links, [&](std::size_t link) { return links[link][2] == 0; }));
  trial.reached("link without a leg", best.legs.size() < best.links.size());

  if (trial.test.level == Level::must && hangs_on_rounding(trial.test, step)) {
    trial.reached("left to rounding");
    return judge_route(trial, step, {});
  }

  const Value& got = trial.result(step);
  const char* rule = by_rounding ? "path.route.tie-whole" : tied ? "path.route.tie" : "path.route.legs";
  if (got["cost"] != best.cost)
    rule = got["places"] == best.places && got["legs"] == best.legs ? "path.route.cost" : "";
  if (start == goal) rule = "path.route.same-place";
  trial.want(step, object({{"cost", best.cost}, {"places", best.places}, {"legs", best.legs}}), rule);
}

void check_routes(Trial& trial) {
  std::vector<Value> links;
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached("refused link", trial.test.steps[step].want.has_value());
    if (trial.op(step) == "route") {
      check_route(trial, step, links);
    } else if (trial.args(step).number(2) >= 0) {
      links.push_back(trial.args(step));
    }
  }
}

void name_ops(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Value& result = trial.raw_result(step);
    trial.reached(trial.op(step), !result.is_null() && !is_refusal(result));
  }
}

}  // namespace
}  // namespace path

std::vector<Property> path_properties() {
  return {
      {.id = "path/walks-are-cheapest",
       .rules = {"path.find.cheapest", "path.find.walk", "path.find.corners", "path.find.none", "path.find.diag"},
       .generate = path::draw_plain_searches,
       .oracle = path::check_searches,
       .branches = {"no walk", "same tile", "costs", "detour"},
       .runs = 1000},
      {.id = "path/walks-with-climbs-snaps-and-caps",
       .rules = {"path.find.cheapest", "path.find.cost", "path.find.snap", "path.find.same-tile", "path.find.cap",
                 "path.find.repeatable"},
       .generate = path::draw_full_searches,
       .oracle = path::check_searches,
       .branches = {"climbs", "snapped", "nothing to snap to", "within the cap", "past the cap", "asked again"},
       .runs = 600},
      {.id = "path/caps-are-exact",
       .rules = {"path.find.cap-exact"},
       .level = Level::lockstep,
       .generate = path::draw_full_searches,
       .oracle = path::check_searches,
       .branches = {"within the cap", "past the cap"},
       .runs = 600},
      {.id = "path/cheap-steps-give-cheapest-walks",
       .rules = {"path.find.any-cost"},
       .level = Level::lockstep,
       .generate = path::draw_cheap_searches,
       .oracle = path::check_searches,
       .branches = {"cheaper than the estimate", "detour"}},
      {.id = "path/distances-are-a-fixed-point",
       .rules = {"path.distances.steps", "path.distances.start", "path.distances.outside", "path.distances.avoid",
                 "path.distances.array", "path.map.walkable"},
       .generate = path::draw_distance_calls,
       .oracle = path::check_distances,
       .branches = {"from outside", "from a solid tile", "avoid", "the caller's array"}},
      {.id = "path/nearest-is-by-rings",
       .rules = {"path.near.rings", "path.near.order", "path.near.range", "path.near.outside"},
       .generate = path::draw_nears,
       .oracle = path::check_nears,
       .branches = {"from outside", "the last default ring", "one ring too far"}},
      {.id = "path/routes-equal-brute-force",
       .rules = {"path.route.cheapest", "path.route.tie", "path.route.cost", "path.route.legs", "path.route.none",
                 "path.link.ways", "path.link.places"},
       .generate = path::draw_routes,
       .oracle = path::check_routes,
       .branches = {"no route", "tie", "tie won by the longer route", "left to rounding", "free link",
                    "link without a leg"},
       .runs = 1000},
      {.id = "path/routes-tie-by-their-whole-cost",
       .rules = {"path.route.tie-whole", "path.link.cost"},
       .level = Level::lockstep,
       .generate = path::draw_routes,
       .oracle = path::check_routes,
       .branches = {"tie won by a dearer beginning", "refused link"},
       .runs = 1000},
      {.id = "path/against-the-reference",
       .rules = {"path.find.cheapest", "path.near.rings", "path.distances.steps", "path.route.cheapest"},
       .generate = path::draw_every_op,
       .oracle = path::name_ops,
       .against_reference = true,
       .branches = {"find", "near", "distances", "route"}},
  };
}

}  // namespace tycho::conformance
