#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "conformance/modules/city/generators.hpp"
#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/scripts.hpp"
#include "conformance/modules/city/search.hpp"
#include "conformance/modules/city/seed_properties.hpp"

namespace tycho::conformance {
namespace city_checks {
namespace {

using city_model::directions;
using city_model::heading_of;
using city_model::Place;
using city_model::place_of;
using city_model::Town;

// Each move that can be done is followed by the one that undoes it.
void generate_moves(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 100);
  const Town town(test.given);
  draw.repeat(1, 12, [&] {
    const Place from = city_draws::building(draw, town);
    const int heading = draw.integer(0, 3);
    const int amount = draw.integer(-6, 6);
    test.add("move", {value_of(from), directions[heading], amount});
    const auto walked = town.walk(from, heading, amount);
    if (!walked || amount == 0) return;
    Step& back = test.add("move", {value_of(walked->to), directions[(walked->heading + 2) % 4], std::abs(amount)});
    back.want = value_of(from);
    back.rules = {"city.move.undo"};
  });
}

void check_moves(Trial& trial) {
  const Town town(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    const Place from = place_of(trial.args(step)[0]);
    const int heading = heading_of(trial.args(step).text(1)), amount = trial.args(step).integer(2);
    const auto walked = town.walk(from, heading, amount);
    const bool along = town.walk(from, amount < 0 ? (heading + 2) % 4 : heading, 0).has_value();
    std::string rule = along                    ? "city.move.missing"
                       : from.number % 25 == 12 ? "city.move.from-corner"
                                                : "city.move.across";
    if (walked && (walked->to.x != from.x || walked->to.y != from.y)) {
      rule = "city.move.next-block";
    } else if (walked) {
      rule = walked->heading % 2 != heading % 2 ? "city.move.round-corner" : "city.move.along";
    }
    trial.want(step, walked ? value_of(walked->to) : Value(), rule);
    trial.reached(rule);
  }
}

void generate_crossings(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 100);
  const Town town(test.given);
  draw.repeat(1, 12, [&] {
    const Place from = city_draws::building(draw, town);
    const int heading = draw.integer(0, 3);
    test.add("cross", {value_of(from), directions[heading]});
    const std::optional<Place> over = town.cross(from, heading);
    if (!over) return;
    const bool corner = from.number % 25 == 12;
    test.add("cross", {value_of(*over), corner ? Value(directions[(heading + 2) % 4]) : Value()}).want = value_of(from);
  });
}

void check_crossings(Trial& trial) {
  const Town town(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    if (!trial.args(step).has(1)) continue;
    const Place from = place_of(trial.args(step)[0]);
    const std::optional<Place> over = town.cross(from, heading_of(trial.args(step).text(1)));
    const std::string rule = from.number % 25 == 12 ? "city.cross.corner"
                             : over                 ? "city.cross.face"
                                                    : "city.cross.direction";
    trial.want(step, over ? value_of(*over) : Value(), rule);
    trial.reached(rule);
  }
}

void generate_rides(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 100);
  const Town town(test.given);
  draw.repeat(1, 8, [&] { test.add("rides", {value_of(city_draws::place(draw, town)), city_draws::levels(draw)}); });
}

void check_rides(Trial& trial) {
  const Town town(trial.test.given);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    city_judges::rides(trial, step, object());
    for (const auto& hop : town.hops_from(place_of(trial.args(step)[0]), trial.args(step)[1])) trial.reached(hop.rule);
  }
}

void generate_plan(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, draw.chance(0.15) ? 8 : 4);
  const Town town(test.given);
  test.add("plan", {value_of(city_draws::place(draw, town)), value_of(city_draws::place(draw, town)),
                    city_draws::levels(draw)});
}

void check_plan(Trial& trial) {
  const Value& args = trial.args(0);
  const Town town(trial.test.given);
  const std::optional<int> time = city_model::Search(town, place_of(args[0]), args[2]).run_to(place_of(args[1]));
  trial.reached("no journey", !time);
  if (!time) return trial.want(0, nullptr, "city.plan.none");
  city_judges::journey(trial, 0, object({{"time", *time}}));
  for (const Value& leg : trial.result(0).list("legs")) trial.reached(leg.text("by"));
}

// By how many blocks some places stray from the box round the first and the last.
int detour_of(const std::vector<Place>& places) {
  const auto [left, right] = std::minmax(places.front().x, places.back().x);
  const auto [top, bottom] = std::minmax(places.front().y, places.back().y);
  int detour = 0;
  for (const Place& at : places) detour = std::max({detour, left - at.x, at.x - right, top - at.y, at.y - bottom});
  return detour;
}

// A large city, and a goal among the places that a short search finds: often the one with the widest detour.
void generate_far_plan(Draw& draw, Case& test) {
  constexpr std::size_t most_rides = 40'000;
  test.given = object({{"seed", 0}, {"size", draw.pick({13, 30, 37, 38, 62, 87, 100})}});
  const Town town(test.given);
  Value levels = object();
  for (const auto& [transport, share] : {std::pair{"helipad3", 0.7},
                                         {"helipad2", 0.5},
                                         {"metro", 0.3},
                                         {"helipad", 0.4},
                                         {"subway", 0.2},
                                         {"taxi", 0.1}}) {
    if (draw.chance(share)) levels.set(transport, draw.integer(1, 3));
  }
  const Place from = city_draws::place(draw, town);
  city_model::Search search(town, from, levels);
  std::vector<Place> found;
  while (search.work().rides < most_rides) {
    const std::optional<Place> next = search.next();
    if (!next) break;
    found.push_back(*next);
  }
  Place to = from;
  int widest = -1;
  for (int tries = draw.pick({1, 30, 30}); tries > 0; --tries) {
    const Place other = draw.pick(found);
    const int detour = detour_of(search.way_back(other));
    if (detour > widest) to = other;
    widest = std::max(widest, detour);
  }
  test.add("plan", {value_of(from), value_of(to), levels});
}

void check_far_plan(Trial& trial) {
  check_plan(trial);
  std::vector<Place> places{place_of(trial.args(0)[0])};
  for (const Value& leg : trial.result(0).list("legs")) places.push_back(place_of(leg["to"]));
  trial.reached("a detour of 10 blocks", detour_of(places) >= 10);
}

// One trip between buildings: on foot, and then with more and more bought.
void generate_purchases(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 8);
  const Town town(test.given);
  const Value from = value_of(city_draws::building(draw, town));
  const Value to = value_of(city_draws::building(draw, town));
  Value levels = object();
  test.add("plan", {from, to, levels});
  draw.repeat(1, 5, [&] {
    const char* transport = draw.pick({"taxi", "subway", "helipad", "helipad2", "helipad3", "metro"});
    levels.set(transport, std::min(levels.integer(transport, 0) + 1, 3));
    test.add("plan", {from, to, levels});
  });
}

void check_purchases(Trial& trial) {
  if (trial.result(0).is_null()) trial.fail(0, "city.foot.connected", "the answer is null, but one can walk there");
  for (std::size_t step = 0; step < trial.size(); ++step) {
    city_judges::journey(trial, step, object());
    if (step == 0) continue;
    const int before = trial.result(step - 1).integer("time"), now = trial.result(step).integer("time");
    if (now > before) {
      trial.fail(step, "city.plan.monotone", fmt::format("it takes {} s, but took {} with less bought", now, before));
    }
    trial.reached(now < before ? "quicker" : "no quicker");
  }
}

// Offices in any order, with a purse that may not stretch.
void generate_shopping(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 3);
  int purse = draw.integer(0, 9);
  Value levels = draw.chance(0.5) ? city_draws::levels(draw) : object();
  test.given.set("purse", purse).set("levels", levels);
  draw.repeat(1, 6, [&] {
    const int office = draw.integer(0, static_cast<int>(city_model::sales().size()) - 1);
    const city_model::Sale& sale = city_model::sales()[office];
    const bool sold = levels.integer(sale.transport, 0) + 1 == sale.level && purse >= sale.price;
    if (sold) {
      purse -= sale.price;
      levels.set(sale.transport, sale.level);
    }
    test.add("travel", {object({{"office", office}})});
    test.add("buy").want = sold ? Value(purse) : any_refusal();
  });
}

void name_sales(Trial& trial) {
  for (std::size_t step = 1; step < trial.size(); step += 2) {
    const Value& purse = trial.raw_result(step);
    trial.reached(is_refusal(purse) ? "refused" : purse == Value(0) ? "sold for all there was" : "sold");
  }
}

// From nothing, each office in turn is paid for with its own Wildcards.
void generate_unlocks(Draw& draw, Case& test) {
  const std::vector<city_model::Sale>& sales = city_model::sales();
  const int offices = draw.chance(0.3) ? static_cast<int>(sales.size()) : draw.integer(0, 11);
  test.given = city_draws::given(draw, offices > 11 ? 3 : 4);
  for (const char* op : {"start", "offices", "wildcards"}) test.add(op);
  for (int office = 0, card = 0; office < offices; ++office) {
    for (int purse = 1; purse <= sales[office].price; ++purse) {
      test.add("travel", {object({{"wildcard", card++}})});
      test.add("collect").want = purse;
    }
    test.add("travel", {object({{"office", office}})});
    test.add("buy").want = 0;
  }
  test.add("traveller");
}

void check_unlocks(Trial& trial) {
  city_judges::follow(trial, 0, trial.size() - 1);
  trial.reached("everything bought", trial.result(trial.size() - 1)["levels"]["metro"] == Value(3));
}

}  // namespace
}  // namespace city_checks

std::vector<Property> city_properties() {
  std::vector<Property> properties{
      {.id = "city/moves-follow-the-pavement-and-undo",
       .rules = {"city.move.along", "city.move.undo", "city.move.missing"},
       .generate = city_checks::generate_moves,
       .oracle = city_checks::check_moves,
       .branches = {"city.move.along", "city.move.next-block", "city.move.round-corner", "city.move.across",
                    "city.move.from-corner", "city.move.missing"}},
      {.id = "city/crossing-twice-returns",
       .rules = {"city.cross.face", "city.cross.corner", "city.cross.missing"},
       .generate = city_checks::generate_crossings,
       .oracle = city_checks::check_crossings,
       .branches = {"city.cross.face", "city.cross.corner", "city.cross.direction"}},
      {.id = "city/rides-are-exactly-the-network",
       .rules = {"city.rides.all"},
       .generate = city_checks::generate_rides,
       .oracle = city_checks::check_rides,
       .branches = {"city.station.foot", "city.station.core", "city.taxi.station", "city.subway.board",
                    "city.subway.edge", "city.subway.interchange", "city.helipad.elevator", "city.helipad.tier2",
                    "city.helipad.tier3", "city.helipad.rim", "city.metro"},
       .runs = 400},
      {.id = "city/plans-are-quickest",
       .rules = {"city.plan.quickest", "city.plan.legs", "city.plan.none"},
       .generate = city_checks::generate_plan,
       .oracle = city_checks::check_plan,
       .branches = {"no journey", "walk", "taxi", "subway", "helipad", "metro"},
       .runs = 200},
      {.id = "city/far-detours-are-found",
       .rules = {"city.plan.quickest", "city.plan.legs"},
       .generate = city_checks::generate_far_plan,
       .oracle = city_checks::check_far_plan,
       .branches = {"a detour of 10 blocks", "helipad", "helipad2", "helipad3", "metro"},
       .runs = 100},
      {.id = "city/feet-reach-all-and-buying-never-slows",
       .rules = {"city.plan.monotone", "city.foot.connected"},
       .generate = city_checks::generate_purchases,
       .oracle = city_checks::check_purchases,
       .branches = {"quicker", "no quicker"},
       .runs = 150},
      {.id = "city/offices-sell-in-turn-at-their-price",
       .rules = {"city.office.buy"},
       .generate = city_checks::generate_shopping,
       .oracle = city_checks::name_sales,
       .branches = {"sold", "sold for all there was", "refused"},
       .runs = 150},
      {.id = "city/each-unlock-is-reached-with-those-before",
       .rules = {"city.office.reachable", "city.office.range", "city.office.buy"},
       .generate = city_checks::generate_unlocks,
       .oracle = city_checks::check_unlocks,
       .branches = {"everything bought"},
       .runs = 60}};
  for (Property& script : city_scripts::properties()) properties.push_back(std::move(script));
  for (Property& seeded : city_seeds::properties()) properties.push_back(std::move(seeded));
  return properties;
}

}  // namespace tycho::conformance
