#include "conformance/modules/city/scripts.hpp"

#include "conformance/modules/city/generators.hpp"

namespace tycho::conformance::city_scripts {
namespace {

using city_model::Place;
using city_model::Town;

// A journey may search the whole city, so only small cities get any: below lockstep, so small that any planner will do.
bool may_plan(const Case& test, const Town& town) { return town.size <= (test.level == Level::must ? 8 : 38); }

void ask_for_sites(Case& test) {
  for (const char* op : {"start", "offices", "wildcards"}) test.add(op);
}

const std::vector<const char*> links{"north", "east", "south", "west", "NE", "NW", "SE", "SW", "core"};

// Mostly one that leaves from there, if any does.
const char* likely_link(Draw& draw, const Town& town, const Place& from) {
  std::vector<const char*> leaving = links;
  std::erase_if(leaving, [&](const char* link) { return !town.leaves_from(link, from); });
  return draw.pick(leaving.empty() || draw.chance(0.3) ? links : leaving);
}

Place any_station(Draw& draw, const Town& town) {
  const int along = draw.pick({0, town.size / 2, town.size - 1}), edge = draw.pick({0, town.size - 1});
  return draw.chance(0.5) ? Place{along, edge, Place::station} : Place{edge, along, Place::station};
}

// Mostly a ride that there is, though it may be locked.
city_model::Hop likely_hop(Draw& draw, const Town& town, const Place& from) {
  std::vector<city_model::Hop> hops = town.hops_from(from, city_model::all_unlocked());
  if (draw.chance(0.8)) std::erase_if(hops, [](const auto& hop) { return std::string_view(hop.by) == "taxi"; });
  city_model::Hop hop = draw.pick(hops);
  draw.maybe(0.1, [&] { hop.to = city_draws::place(draw, town); });
  draw.maybe(0.1, [&] { hop.by = draw.pick({"walk", "cross", "taxi", "subway", "helipad", "helipad2", "tube"}); });
  return hop;
}

void add_footwork(Draw& draw, Case& test, const Town& town) {
  const Value from = value_of(city_draws::any_position(draw, town));
  switch (draw.weighted({4, 2, 1, 1, 1})) {
    case 0: test.add("move", {from, city_draws::direction(draw), draw.integer(-7, 7)}); break;
    case 1: test.add("cross", {from, city_draws::direction(draw)}); break;
    case 2: draw.chance(0.5) ? test.add("cross", {from, nullptr}) : test.add("cross", {from}); break;
    case 3: test.add("exists", {from}); break;
    default: test.add("face", {from[2]});
  }
}

void add_transport(Draw& draw, Case& test, const Town& town) {
  const Place from = city_draws::place(draw, town);
  const Value levels = draw.chance(0.9) ? city_draws::levels(draw) : Value();
  const int kind = draw.weighted({3, 4, 1, 1, may_plan(test, town) ? 2 : 0});
  if (kind == 0) test.add("rides", {value_of(from), levels});
  if (kind == 1) {
    const city_model::Hop hop = likely_hop(draw, town, from);
    test.add("rideTime", {value_of(from), hop.by, value_of(hop.to), levels});
  }
  if (kind == 2) test.add("station", {from.x + draw.integer(-1, 1), from.y});
  if (kind == 3) test.add("arrival", {draw.pick(links)});
  if (kind == 4) test.add("plan", {value_of(from), value_of(city_draws::place(draw, town)), levels});
  if (kind == 2 || kind == 3) return;
  // The same call with other levels shows a memory that is keyed by too little.
  draw.maybe(0.3, [&] {
    Step again = test.steps.back();
    again.args.set(again.args.size() - 1, draw.chance(0.7) ? city_draws::levels(draw) : object());
    test.steps.push_back(again);
  });
}

void add_seeded(Draw& draw, Case& test, const Town& town) {
  const int kind = draw.weighted({2, 1, 1, 1, 2});
  if (kind == 0) test.add("building", {value_of(city_draws::any_position(draw, town))});
  if (kind == 1) test.add("citySeed", {draw.pick({0, 7, -90, 90, -91, 91}), draw.pick({0, -33, -180, 179, -181, 180})});
  if (kind == 2) ask_for_sites(test);
  if (kind >= 3) draw.maybe(0.6, [&] { test.add("streets"); });
  if (kind == 3) test.add("address", {value_of(city_draws::any_position(draw, town))});
  if (kind == 4) draw.repeat(1, 4, [&] { test.add("locate", {city_draws::address_text(draw, town)}); });
}

void add_errand(Draw& draw, Case& test, const Town& town) {
  const bool may_travel = may_plan(test, town);
  const int to_sites = test.level == Level::lockstep ? 5 : 2;
  const int kind = draw.weighted({2, 2, 2, may_travel ? 2 : 0, may_travel ? to_sites : 0});
  if (kind == 0) test.add("walk", {city_draws::direction(draw), draw.integer(-7, 7)});
  Place at = test.given.has("at") ? city_model::place_of(test.given["at"]) : city_draws::place(draw, town);
  if (kind == 1) {
    const city_model::Hop hop = likely_hop(draw, town, at);
    test.add("ride", {hop.by, value_of(hop.to)});
  }
  if (kind == 3) {
    at = draw.chance(0.5) ? any_station(draw, town) : city_draws::place(draw, town);
    test.add("travel", {value_of(at)});
  }
  if (kind == 2 || kind == 3) test.add("depart", {likely_link(draw, town, at), draw.seed()});
  if (kind == 4) {
    if (test.level == Level::must) draw.maybe(0.7, [&] { ask_for_sites(test); });
    const bool to_office = draw.chance(0.5);
    test.add("travel",
             {to_office ? object({{"office", draw.integer(0, 22)}}) : object({{"wildcard", draw.integer(0, 62)}})});
    draw.repeat(1, 2, [&] { test.add(to_office != draw.chance(0.1) ? "buy" : "collect"); });
  }
  test.add("traveller");
}

template <Level level>
void generate(Draw& draw, Case& test) {
  test.level = level;
  test.given = city_draws::given(draw, 100);
  const Town town(test.given);
  if (!draw.chance(level == Level::must ? 0.15 : 0.5)) test.given.set("at", value_of(city_draws::place(draw, town)));
  draw.maybe(0.7, [&] { test.given.set("levels", city_draws::levels(draw)); });
  draw.maybe(0.7, [&] { test.given.set("purse", draw.integer(0, 7)); });
  draw.repeat(1, 10, [&] {
    const int kind = level == Level::must ? draw.weighted({3, 3, 1, 3}) : draw.weighted({0, 0, 1, 1});
    (kind == 0 ? add_footwork : kind == 1 ? add_transport : kind == 2 ? add_seeded : add_errand)(draw, test, town);
  });
}

void name_branches(Trial& trial) {
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached(trial.op(step) + (is_refusal(trial.raw_result(step)) ? " refused" : " done"));
  }
}

}  // namespace

std::vector<Property> properties() {
  return {{.id = "city/against-the-reference",
           .rules = {"city.rides.all", "city.move.along", "city.traveller.ride"},
           .generate = generate<Level::must>,
           .oracle = name_branches,
           .against_reference = true,
           .branches = {"move done", "move refused", "cross done", "rideTime done", "rideTime refused", "plan done",
                        "walk done", "ride done", "ride refused", "travel done", "depart done", "depart refused",
                        "locate done", "locate refused", "collect done", "buy refused"}},
          {.id = "city/against-the-reference-lockstep",
           .rules = {"city.sites.draws", "city.streets.draws", "city.building.draws", "city.seed.draws"},
           .level = Level::lockstep,
           .generate = generate<Level::lockstep>,
           .oracle = name_branches,
           .against_reference = true,
           .branches = {"building done", "citySeed done", "address done", "offices done", "collect done",
                        "collect refused", "buy done", "buy refused"},
           .runs = 200}};
}

}  // namespace tycho::conformance::city_scripts
