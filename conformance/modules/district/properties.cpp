#include <fmt/format.h>

#include <cstdlib>

#include "conformance/modules/common/survey.hpp"
#include "conformance/runner/property.hpp"

namespace tycho::conformance {
namespace {

using Site = std::pair<int, int>;

struct Way {
  const char *op, *name, *back;
  int north, east;
};
constexpr Way ways[] = {{"trains", "north", "south", 1, 0}, {"trains", "south", "north", -1, 0},
                        {"trains", "east", "west", 0, 1},   {"trains", "west", "east", 0, -1},
                        {"vhst", "NE", "SW", 30, 5},        {"vhst", "SW", "NE", -30, -5},
                        {"vhst", "NW", "SE", 30, -5},       {"vhst", "SE", "NW", -30, 5}};

int on_ring(int longitude) {
  return longitude > 179 ? longitude - 360 : longitude < -180 ? longitude + 360 : longitude;
}

Site beyond(Site from, const Way& way) { return {from.first + way.north, on_ring(from.second + way.east)}; }

// Often at a pole, at a band's edge, at the date line or at the prime meridian.
Site draw_site(Draw& draw) {
  const int latitude = draw.chance(0.6)
                           ? draw.pick({0, 90, -90, 89, -89, 60, 61, 59, -60, -61, 30, 29, -30, -31, 1, -1})
                           : draw.integer(-90, 90);
  const int longitude =
      draw.chance(0.4) ? draw.pick({0, -180, 179, 175, 174, -175, -176, 1, -1}) : draw.integer(-180, 179);
  return {latitude, longitude};
}

Site site_asked(const Trial& trial, std::size_t step) {
  return {trial.args(step).integer(0), trial.args(step).integer(1)};
}

void ask_about_a_link(Draw& draw, Case& test) {
  const Site from = draw_site(draw);
  const Way& way = ways[draw.integer(0, 7)];
  for (const auto& [latitude, longitude] : {from, beyond(from, way)}) {
    if (std::abs(latitude) > 90) continue;
    test.add(way.op, {latitude, longitude});
    test.add("charm", {latitude, longitude});
  }
}

// Counts the flips on a walk from the map's south-west corner.
bool runs_north_east(Site site) {
  bool north_east = true;
  for (int longitude = -180; longitude < site.second; ++longitude) north_east = !north_east;
  for (int latitude = -60; latitude <= site.first; latitude += 30) north_east = !north_east;
  return north_east;
}

void check_links(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); step += 2) {
    const Site from = site_asked(trial, step);
    const bool by_train = trial.op(step) == "trains";
    Value links = object();
    for (const Way& way : ways) {
      if (trial.op(step) != way.op || (!by_train && runs_north_east(from) != (way.north * way.east > 0))) continue;
      const Site to = beyond(from, way);
      trial.reached(by_train ? "no train over a pole" : "a VHST link is dropped", std::abs(to.first) > 90);
      if (std::abs(to.first) > 90) continue;
      trial.reached("over the date line", std::abs(to.second - from.second) > 5);
      links.set(way.name, list({to.first, to.second}));
      if (step == 0 || to != site_asked(trial, 0)) continue;
      if (!trial.result(0).has(way.back))
        trial.fail(0, "district.vhst.back", fmt::format("step 3 has a link {} to here, and none leads back", way.name));
      if (!by_train) trial.want(3, trial.result(1), "district.charm.index");
      trial.reached("a VHST link leads back", !by_train);
    }
    trial.want(step, links, by_train ? "district.train.adjacent" : "district.vhst.links");
  }
}

void ask_both_ends(Draw& draw, Case& test) {
  test.given.set("seed", draw.seed());
  const auto [latitude, longitude] = draw_site(draw);
  test.add("core", {latitude, longitude});
  test.add("core", {-latitude, on_ring(-longitude)});
  draw.maybe(0.5, [&test, ring = latitude] {
    test.add("cores", {ring});
    test.add("cores", {-ring});
  });
  test.steps.back().judge = judge_named("core");
}

void name_core_branches(Trial& trial) {
  const auto [latitude, longitude] = site_asked(trial, 0);
  trial.reached("a link", !trial.result(0).is_null());
  trial.reached("on the equator", latitude == 0);
  trial.reached("at longitude -180", longitude == -180);
}

// 3,600 independent districts: the bounds are six standard deviations out.
void ask_ten_rings(Draw& draw, Case& test) {
  test.given.set("seed", draw.seed());
  const int first = draw.integer(1, 81);
  const int sign = draw.pick({1, -1});
  for (int ring = first; ring < first + 10; ++ring) test.add("cores", {sign * ring});
  test.steps.back().judge = object({{"coreShare", object({{"least", 0.16}, {"most", 0.24}})}});
}

// Under three seeds in a row, so that each meridian has enough pairs to show that it lacks links.
void ask_many_rings(Draw& draw, Case& test) {
  const std::uint32_t first = draw.seed();
  const int sign = draw.pick({1, -1});
  for (const std::uint32_t seed : {first, first + 1, first + 2}) {
    for (int ring = 0; ring <= 90; ++ring) test.add("cores", {sign * ring, seed});
  }
  test.steps.back().judge = judge_named("coreChance");
}

// The equator and the poles are where an implementation has code of their own.
void ask_seed_after_seed(Draw& draw, Case& test) {
  const int ring = draw.integer(-89, 89);
  for (const std::uint32_t seed : chance::seeds_bit_by_bit(draw, 1)) {
    test.add("cores", {ring}).given = object({{"seed", seed}});
    for (const int latitude : {ring, 0, 90}) test.add("cores", {latitude, seed});
  }
  test.steps.back().judge = judge_named("coreChance");
}

void write_script(Draw& draw, Case& test) {
  draw.maybe(0.9, [&] { test.given.set("seed", draw.seed()); });
  draw.repeat(1, 12, [&] {
    const char* op = draw.pick({"charm", "direction", "trains", "vhst", "core", "core", "cores"});
    Site site = draw_site(draw);
    draw.maybe(0.08, [&] { site = draw.pick<Site>({{91, 0}, {-91, 0}, {0, 180}, {0, -181}}); });
    Step& step = test.add(op, {site.first});
    if (step.op != "cores") step.args.push(site.second);
    if (step.op == "cores") draw.maybe(0.3, [&] { step.args.push(draw.seed()); });
    // The same call with one argument changed shows a memory that is keyed by too little.
    draw.maybe(0.3, [&] {
      Step again = test.steps.back();
      const int changed = draw.integer(0, static_cast<int>(again.args.size()) - 1);
      const double old = again.args.number(changed);
      again.args.set(changed, draw.pick({old + 1, 0 - old, 0.0}));
      test.steps.push_back(again);
    });
  });
}

void name_script_branches(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Value& result = trial.raw_result(step);
    trial.reached("off the map", is_refusal(result));
    trial.reached("a core link", trial.op(step) == "core" && result.is_list());
    trial.reached("a VHST link is dropped", trial.op(step) == "vhst" && !is_refusal(result) && result.size() == 1);
  }
}

}  // namespace

std::vector<Property> district_properties() {
  const std::vector<std::string> script_branches{"off the map", "a core link", "a VHST link is dropped"};
  return {
      {.id = "district/links-lead-back",
       .rules = {"district.vhst.back", "district.vhst.links", "district.vhst.dropped", "district.train.adjacent"},
       .generate = ask_about_a_link,
       .oracle = check_links,
       .branches = {"no train over a pole", "a VHST link is dropped", "over the date line", "a VHST link leads back"},
       .runs = 1000},
      {.id = "district/core-links-work-both-ways",
       .rules = {"district.core.both-ways", "district.core.opposite", "district.core.self"},
       .generate = ask_both_ends,
       .oracle = name_core_branches,
       .branches = {"a link", "on the equator", "at longitude -180"},
       .runs = 1500},
      {.id = "district/one-in-five-has-a-core-link",
       .rules = {"district.core.chance"},
       .generate = ask_ten_rings,
       .runs = 30},
      {.id = "district/core-links-make-no-pattern",
       .rules = {"district.core.independent", "district.core.chance"},
       .generate = ask_many_rings,
       .runs = 2},
      {.id = "district/every-bit-of-the-seed-matters",
       .rules = {"district.core.seeded", "district.core.chance"},
       .generate = ask_seed_after_seed,
       .runs = 2},
      {.id = "district/against-the-reference",
       .rules = {"district.map.range", "district.charm.index", "district.vhst.direction", "district.core.ring"},
       .generate = write_script,
       .oracle = name_script_branches,
       .against_reference = true,
       .branches = script_branches},
      {.id = "district/in-lockstep",
       .rules = {"district.core.draw"},
       .level = Level::lockstep,
       .generate = write_script,
       .oracle = name_script_branches,
       .against_reference = true,
       .branches = script_branches}};
}

}  // namespace tycho::conformance
