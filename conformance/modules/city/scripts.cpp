#include "conformance/modules/city/scripts.hpp"

#include <fmt/core.h>

#include "conformance/modules/city/generators.hpp"

namespace tycho::conformance::city_scripts {
namespace {

using city_model::Place;
using city_model::Town;

// A journey may search the whole city, so only cities up to this size get any.
constexpr int largest_planned = 38;

const char* any_link(Draw& draw) {
  return draw.pick({"north", "east", "south", "west", "NE", "NW", "SE", "SW", "core"});
}

Place any_station(Draw& draw, const Town& town) {
  const int along = draw.pick({0, town.size / 2, town.size - 1}), edge = draw.pick({0, town.size - 1});
  return draw.chance(0.5) ? Place{along, edge, Place::station} : Place{edge, along, Place::station};
}

// Mostly a ride that there is, though it may be locked.
city_model::Hop likely_hop(Draw& draw, const Town& town, const Place& from) {
  std::vector<city_model::Hop> hops = town.hops_from(from, city_draws::all_unlocked());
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
  const int kind = draw.weighted({3, 4, 1, 1, town.size <= largest_planned ? 2 : 0});
  if (kind == 0) test.add("rides", {value_of(from), levels});
  if (kind == 1) {
    const city_model::Hop hop = likely_hop(draw, town, from);
    test.add("rideTime", {value_of(from), hop.by, value_of(hop.to), levels});
  }
  if (kind == 2) test.add("station", {from.x + draw.integer(-1, 1), from.y});
  if (kind == 3) test.add("arrival", {any_link(draw)});
  if (kind == 4) test.add("plan", {value_of(from), value_of(city_draws::place(draw, town)), levels});
}

void add_seeded(Draw& draw, Case& test, const Town& town) {
  const int kind = draw.weighted({2, 1, 1, 1, 1});
  if (kind == 0) test.add("building", {value_of(city_draws::any_position(draw, town))});
  if (kind == 1) test.add("citySeed", {draw.pick({0, 7, -90, 90, -91, 91}), draw.pick({0, -33, -180, 179, -181, 180})});
  if (kind == 2) {
    for (const char* op : {"start", "offices", "wildcards"}) test.add(op);
  }
  if (kind >= 3) test.add("streets");
  if (kind == 3) test.add("address", {value_of(city_draws::any_position(draw, town))});
  if (kind == 4) {
    const int block = draw.integer(0, town.size);
    const int number = 100 * block + draw.integer(0, 53);
    const char* street = draw.pick({"Alder Street", "Zenith Avenue", "YEW street", "mill avenue", "Mill Street"});
    test.add("locate", {fmt::format("{} {}", number, street)});
  }
}

// Where sites lie is free below lockstep, so only there may a script go to them.
void add_errand(Draw& draw, Case& test, const Town& town) {
  const bool may_travel = town.size <= largest_planned;
  const int kind = draw.weighted({2, 2, 2, may_travel ? 2 : 0, may_travel && test.level == Level::lockstep ? 5 : 0});
  if (kind == 0) test.add("walk", {city_draws::direction(draw), draw.integer(-7, 7)});
  if (kind == 1) {
    const Place from = test.given.has("at") ? city_model::place_of(test.given["at"]) : city_draws::place(draw, town);
    const city_model::Hop hop = likely_hop(draw, town, from);
    test.add("ride", {hop.by, value_of(hop.to)});
  }
  if (kind == 3) {
    const Place to = draw.chance(0.5) ? any_station(draw, town) : city_draws::place(draw, town);
    test.add("travel", {value_of(to)});
  }
  if (kind == 2 || kind == 3) test.add("depart", {any_link(draw), draw.seed()});
  if (kind == 4) {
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
  if (level == Level::must || draw.chance(0.5)) test.given.set("at", value_of(city_draws::place(draw, town)));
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
                        "walk done", "ride done", "ride refused", "travel done", "depart done", "depart refused"}},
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
