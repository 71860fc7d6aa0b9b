#include <algorithm>
#include <cmath>

#include "conformance/modules/floor/census.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using namespace floors;
using Names = std::vector<std::string>;

Value draw_weights(Draw& draw, const Names& names) {
  Value weights = object();
  for (const std::string& name : names) draw.maybe(0.6, [&] { weights.set(name, draw.pick({1, 1, 2, 5, 1000, 0})); });
  return weights;
}

void draw_building(Draw& draw, Value& given) {
  draw.maybe(0.95, [&] { given.set("seed", draw.seed()); });
  if (!draw.chance(0.15)) given.set("hallways", draw.integer(2, 14));
  for (const char* kind : {"staircases", "elevators"}) draw.maybe(0.6, [&] { given.set(kind, draw.integer(0, 4)); });
  Value favours;
  draw.maybe(0.5, [&] { favours.set("unattached", draw.pick({0, 100, 1, 99, 50})); });
  draw.maybe(0.5, [&] { favours.set("ways", draw_weights(draw, way_names)); });
  draw.maybe(0.5, [&] { favours.set("fates", draw_weights(draw, fate_names)); });
  draw.maybe(0.5, [&] { favours.set("hubChance", draw.pick({0, 50, 1, 25})); });
  if (!favours.is_null()) given.set("favours", favours);
  draw.maybe(0.3, [&] { given.set("storey", draw.integer(0, 999)); });
}

// Points crowd round the ends, so that a short walk meets junctions, neighbouring ones among them.
Point draw_spot(Draw& draw, int hallways) {
  return {draw.integer(0, hallways - 1), draw.pick({0, 20, 1, 19, 2, 18, 10})};
}

void draw_layout(Draw& draw, Value& given) {
  const int hallways = draw.integer(2, 4);
  Points used;
  Value junctions = list();
  draw.repeat(0, 6, [&] {
    Points spots;
    Value junction = object({{"points", list()}});
    draw.repeat(2, 4, [&] {
      const Point spot = draw_spot(draw, hallways);
      if (!used.contains(spot) && spots.insert(spot).second)
        junction.set("points", Value(junction["points"]).push(spot.value()));
    });
    draw.maybe(0.75, [&] {
      junction.set("hub", object({{"staircases", draw.pick({1, 0})}, {"elevators", draw.pick({0, 1, 2})}}));
    });
    if (spots.size() < 2) return;
    used.merge(spots);
    junctions.push(junction);
  });
  given.set("layout", object({{"hallways", hallways}, {"junctions", junctions}}));
  draw.maybe(0.9, [&] {
    const bool at_junction = !used.empty() && draw.chance(0.7);
    const Point at = at_junction ? draw.pick(std::vector(used.begin(), used.end())) : draw_spot(draw, hallways);
    given.set("at", at.value());
  });
}

Value draw_constraints(Draw& draw) {
  Value constraints = object(), avoid;
  draw.repeat(0, 2, [&] { avoid.push(draw.pick({0, 1, 0, 1, 0, 1, 2, 3, -1})); });
  if (!avoid.is_null()) constraints.set("avoid", avoid);
  draw.maybe(0.4, [&] { constraints.set("stopAt", draw.pick({"junction", "hub", "hub"})); });
  return constraints;
}

// A constraint shows only on a ride that goes on to meet a junction, which single steps seldom add up to.
void add_constrained_ride(Draw& draw, Case& test) {
  const Value avoiding = object({{"avoid", list({draw.integer(0, 1)})}});
  const Value stopping = object({{"stopAt", draw.pick({"junction", "hub"})}});
  test.add("constrain", {draw.chance(0.5) ? avoiding : stopping});
  test.add("board", {0});
  test.add("ride", {draw.integer(20, 60)});
}

// It must not move the visitor there.
void ask_about_another_floor(Draw& draw, Case& test) {
  draw.chance(0.3) ? test.add("plan", {draw.integer(0, 1), draw.seed()}) : test.add("favours", {draw.seed()});
}

void draw_visit(Draw& draw, Case& test) {
  const std::vector<Names> unlocked{{"tube", "hub"}, {"tube"}, {"hub"}, {}};
  const Names& names = unlocked[draw.weighted({16, 1, 1, 1})];
  if (!names.empty()) test.given.set("unlocked", names);
  const auto exit = [&] { return draw.pick({0, 1, 0, 1, 2, 3, 4, -1}); };
  const auto ride = [&] { test.add("ride", {draw.chance(0.4) ? draw.integer(0, 90) : draw.integer(-1, 4)}); };
  draw.repeat(1, 14, [&] {
    switch (draw.weighted({2, 2, 3, 4, 2, 3, 1, 3, 1, 4, 3, 1, 1})) {
      case 0: test.add("where"); break;
      case 1: test.add("exits"); break;
      case 2: test.add("walk", {exit()}); break;
      case 3:
        test.add("board", {exit()});
        draw.maybe(0.8, ride);
        break;
      case 4: ride(); break;
      case 5: test.add("stop"); break;
      case 6: test.add("speed", {draw.pick({1, 2, 3, 2, 3, 0, 4})}); break;
      case 7: test.add("constrain", {draw_constraints(draw)}); break;
      case 8: test.add("destinations"); break;
      case 9: test.add("transport", {draw.pick({0, 1, 2, 0, 1, 3, -1})}); break;
      case 10: add_constrained_ride(draw, test); break;
      case 11: ask_about_another_floor(draw, test); break;
      default: test.add("label", {draw.integer(0, 4)});
    }
  });
}

void report(Trial& trial, const Tally& tally) {
  for (const auto& [name, count] : tally) trial.reached(name, count > 0);
}

// Works from the finished junctions alone, where the judge works from the record of attachments.
void check_connected(Trial& trial, std::size_t step) {
  const Value& plan = trial.result(step);
  std::set<int> reached{0};
  for (std::size_t before = 0; before != reached.size();) {
    before = reached.size();
    for (const Value& junction : plan.list("junctions")) {
      const Points spots = points_of(junction);
      if (std::ranges::none_of(spots, [&](Point spot) { return reached.contains(spot.hallway); })) continue;
      for (const Point spot : spots) reached.insert(spot.hallway);
    }
  }
  if (std::ssize(reached) == plan.integer("hallways")) return;
  trial.fail(step, "floor.attach.connected",
             "only " + std::to_string(reached.size()) + " hallways can be reached from hallway 0");
}

void judge_every_step(Case& test) {
  for (Step& step : test.steps) step.judge = judge_named(step.op == "plan" || step.op == "favours" ? step.op : "visit");
}

void ask_for_a_plan(Draw& draw, Case& test) {
  draw_building(draw, test.given);
  draw.maybe(0.7, [&] { test.add("favours").judge = judge_named("favours"); });
  test.add("plan");
}

// One key of the given changes, and then changes back, which shows a memory that is keyed by too little.
void change_the_building(Draw& draw, Case& test) {
  Value other;
  draw.group([&] { draw_building(draw, test.given); });
  draw.group([&] { draw_building(draw, other); });
  const char* key = draw.pick({"hallways", "staircases", "elevators", "favours", "seed", "storey"});
  for (const Value& given : {test.given, Value(test.given).set(key, other[key]), test.given}) {
    test.add("favours").given = given;
    test.add("plan");
    test.add("exits");
  }
  judge_every_step(test);
}

void check_soundness(Trial& trial) {
  Tally tally;
  check_plan(trial, trial.size() - 1, tally);
  check_connected(trial, trial.size() - 1);
  report(trial, tally);
}

// Six and a half standard deviations either side of a chance, for about that many tries.
Value bound(const char* counted, const char* per, double chance, int tries) {
  const double margin = 6.5 * std::sqrt(chance * (1 - chance) / tries);
  return object({{"of", counted}, {"per", per}, {"least", std::max(chance - margin, 0.0)}, {"most", chance + margin}});
}

// Each pair's two kinds are possible at the same times, so their shares are those of their weights.
void ask_for_a_census(Draw& draw, Case& test) {
  const int split = draw.integer(1, 9), dead_end = draw.integer(1, 9), hubs = draw.integer(10, 50);
  const Value favours = object({{"ways", object({{"split", split}, {"intersection", 10 - split}})},
                                {"fates", object({{"deadEnd", dead_end}, {"junction", 10 - dead_end}})},
                                {"hubChance", hubs}});
  test.given = object({{"seed", draw.seed()}, {"hallways", 100}, {"favours", favours}});
  for (int storey = 0; storey < 4; ++storey) test.add("plan", {storey});
  const Value bounds = list({bound("ways.split", "attachments", split / 10.0, 396),
                             bound("fates.deadEnd", "endings", dead_end / 10.0, 404),
                             bound("spares.hubs", "spares", hubs / 100.0, 388)});
  test.steps.back().judge = object({{"census", object({{"bounds", bounds}})}});
}

void visit_a_generated_floor(Draw& draw, Case& test) {
  draw_building(draw, test.given);
  test.add("plan");
  draw_visit(draw, test);
  judge_every_step(test);
}

void name_visit_branches(Trial& trial) {
  Tally tally;
  check_visit(trial, trial.size() - 1, tally);
  report(trial, tally);
}

void write_script(Draw& draw, Case& test) {
  draw.group([&] { draw_layout(draw, test.given); });
  draw.maybe(0.4, [&] {
    draw_building(draw, test.given);
    Step& step = test.add(draw.pick({"favours", "plan"}));
    if (step.op == "plan") step.args.push(draw.pick<Value>({Value(), 0, 1, 999, 1000, -1}));
    draw.maybe(0.4, [&] { step.args.push(draw.seed()); });
  });
  draw_visit(draw, test);
}

void write_seeded_script(Draw& draw, Case& test) {
  if (draw.chance(0.4)) return write_script(draw, test);
  draw_building(draw, test.given);
  draw.maybe(0.5, [&] { test.add("favours"); });
  test.add("plan");
  draw_visit(draw, test);
}

Names plan_branches() {
  Names names{"lastResorts", "sharedPlans", "spares.hubs", "choices.unattached", "labels.loop"};
  for (const std::string& way : way_names) names.insert(names.end(), {"ways." + way, "labels." + way});
  for (const std::string& fate : fate_names) names.push_back("fates." + fate);
  return names;
}

}  // namespace

std::vector<Property> floor_properties() {
  const Names tube_branches{"walks", "refusals", "forks", "turnsBack", "avoidances", "halts"};
  Names visit_branches = tube_branches;
  visit_branches.push_back("transports");
  std::vector<Property> properties{
      {.id = "floor/plans-are-sound",
       .rules = {"floor.attach.connected", "floor.point.once", "floor.room.conserved", "floor.hub.congested"},
       .generate = ask_for_a_plan,
       .oracle = check_soundness,
       .branches = plan_branches()},
      {.id = "floor/a-plan-follows-its-own-given",
       .rules = {"floor.plan.repeatable", "floor.favours.given"},
       .generate = change_the_building,
       .runs = 50},
      {.id = "floor/favours-set-the-shares",
       .rules = {"floor.favours.weights", "floor.hub.chance"},
       .generate = ask_for_a_census,
       .runs = 10},
      {.id = "floor/the-tube-keeps-to-the-hallways",
       .rules = {"floor.tube.onward", "floor.tube.avoid", "floor.tube.stop-at", "floor.tube.ride"},
       .generate = visit_a_generated_floor,
       .oracle = name_visit_branches,
       .branches = tube_branches},
      {.id = "floor/against-the-reference",
       .rules = {"floor.walk.exits", "floor.walk.bay", "floor.tube.onward", "floor.transport.trip"},
       .generate = write_script,
       .oracle = name_visit_branches,
       .against_reference = true,
       .branches = visit_branches,
       .runs = 600},
      {.id = "floor/in-lockstep",
       .rules = {"floor.draw.attach", "floor.draw.ends", "floor.draw.hubs", "floor.draw.tube"},
       .level = Level::lockstep,
       .generate = write_seeded_script,
       .oracle = name_visit_branches,
       .against_reference = true,
       .branches = tube_branches}};
  for (Property& property : chance_properties()) properties.push_back(std::move(property));
  return properties;
}

}  // namespace tycho::conformance
