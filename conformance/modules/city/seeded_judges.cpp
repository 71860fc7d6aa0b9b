#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/model.hpp"

namespace tycho::conformance::city_judges {
namespace {

using city_model::Sale;

// The steps before this one with that op, in the same city, that were not refused.
std::vector<std::size_t> earlier_steps(Trial& trial, std::size_t step, const std::string& op) {
  std::vector<std::size_t> found;
  for (std::size_t other = 0; other < step; ++other) {
    if (is_refusal(trial.raw_result(other))) continue;
    if (trial.op(other) == "depart") found.clear();
    if (trial.op(other) == op) found.push_back(other);
  }
  trial.raw_result(step);
  return found;
}

Value earlier_result(Trial& trial, std::size_t step, const std::string& op, const std::string& rule) {
  const std::vector<std::size_t> found = earlier_steps(trial, step, op);
  if (found.empty()) trial.fail(step, rule, "this step's judge needs an earlier " + op + " step");
  Value result = trial.result(found.back());
  trial.raw_result(step);
  return result;
}

// A seed leaves nothing to chance: the same call gets the same answer.
void require_steady(Trial& trial, std::size_t step, const std::string& rule) {
  for (const std::size_t other : earlier_steps(trial, step, trial.op(step))) {
    if (trial.args(other) == trial.args(step)) trial.want(step, trial.result(other), rule);
  }
  trial.raw_result(step);
}

void require_between(Trial& trial, std::size_t step, const std::string& rule, const std::string& what, std::int64_t got,
                     std::int64_t least, std::int64_t most) {
  if (got < least || got > most)
    trial.fail(step, rule, fmt::format("{} is {}, outside {} to {}", what, got, least, most));
}

std::string address_of(const city_model::Place& building, const Value& names) {
  const city_model::Lot lot = lot_of(building);
  const int column = lot.x % city_model::block_lots, row = lot.y % city_model::block_lots;
  if (row == 12 || row == 13) {
    return fmt::format("{} {}", 100 * building.x + 2 * column + row - 11, names["horizontal"].text(building.y));
  }
  return fmt::format("{} {}", 100 * building.y + 2 * row + column - 11, names["vertical"].text(building.x));
}

bool same_but_for_capitals(const std::string& a, const std::string& b) {
  const auto small = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char p, char q) { return small(p) == small(q); });
}

// Tries every building of the row and the column of blocks that the number points to.
Value building_addressed(const city_model::Town& town, const std::string& text, const Value& names) {
  const auto block = static_cast<int>(std::clamp(std::strtol(text.c_str(), nullptr, 10) / 100, 0L, 100L));
  for (int other = 0; other < town.size; ++other) {
    for (int number = 0; number < 100; ++number) {
      for (city_model::Place spot : {city_model::Place{block, other}, city_model::Place{other, block}}) {
        spot.number = number;
        if (town.has(spot) && same_but_for_capitals(address_of(spot, names), text)) return value_of(spot);
      }
    }
  }
  return any_refusal();
}

city_model::Place require_building(Trial& trial, std::size_t step, const std::string& rule, const Value& position) {
  const city_model::Place spot = city_model::place_of(position);
  if (spot.kind != city_model::Place::building || spot.track != 0 || !city_model::Town(trial.test.given).has(spot)) {
    trial.fail(step, rule, "there is no building at " + to_json(position));
  }
  return spot;
}

// Where the start and the other kind of site are, so far as the case has asked.
std::set<std::string> sites_taken(Trial& trial, std::size_t step, const Value& start) {
  std::set<std::string> taken{to_json(start)};
  const bool of_offices = trial.op(step) == "offices";
  for (const std::size_t other : earlier_steps(trial, step, of_offices ? "wildcards" : "offices")) {
    for (const Value& site : trial.result(other).items()) taken.insert(to_json(of_offices ? site : site["at"]));
  }
  return taken;
}

}  // namespace

void streets(Trial& trial, std::size_t step, const Value& parameters) {
  const std::string rule = "city.streets.names";
  require_steady(trial, step, rule);
  const int size = city_model::Town(trial.test.given).size;
  for (const std::string way : {"horizontal", "vertical"}) {
    const std::vector<Value>& names = trial.result(step).list(way);
    require_between(trial, step, rule, "the count of " + way + " names", static_cast<int>(names.size()), size, size);
    const std::string suffix = way == "horizontal" ? " Street" : " Avenue";
    const std::string listed = parameters.has(way) ? " " + parameters.text(way) + " " : "";
    std::set<std::string> seen;
    for (const Value& entry : names) {
      const std::string& name = entry.as_text();
      if (!seen.insert(name).second) trial.fail(step, rule, to_json(entry) + " is used twice");
      const std::string word = name.substr(0, name.find(' '));
      if (name != word + suffix || (!listed.empty() && listed.find(" " + word + " ") == std::string::npos)) {
        trial.fail(step, rule, fmt::format("{} is not a word of the {} list and \"{}\"", to_json(entry), way, suffix));
      }
    }
  }
}

void address(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const Value names = earlier_result(trial, step, "streets", "city.streets.names");
  const Value& args = trial.args(step);
  if (trial.op(step) == "address") {
    trial.want(step, address_of(city_model::place_of(args[0]), names), "city.address.number");
  } else {
    trial.want(step, building_addressed(city_model::Town(trial.test.given), args.text(0), names),
               "city.address.locate");
  }
}

void building(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const std::string rule = "city.building.ranges";
  require_steady(trial, step, rule);
  const Value& position = trial.args(step)[0];
  const bool corner = position.integer(2) % 25 == 12;
  const Value& made = trial.result(step);
  const std::int64_t floors = made.whole("floors");
  require_between(trial, step, rule, "floors", floors, corner ? 41 : 5, corner ? 60 : 40);
  require_between(trial, step, rule, "staircases", made.whole("staircases"), 1, 3);
  require_between(trial, step, rule, "elevators", made.whole("elevators"), 1, 4);
  require_between(trial, step, rule, "seed", made.whole("seed"), 0, 0xffffffff);
  for (const std::size_t other : earlier_steps(trial, step, "building")) {
    const Value& there = trial.args(other)[0];
    if (!corner || there[0] != position[0] || there[1] != position[1] || there.integer(2) % 25 != 12) continue;
    const std::int64_t theirs = trial.result(other).whole("floors");
    if (theirs == floors) continue;
    trial.fail(step, "city.building.corners",
               fmt::format("it has {} floors, but {} under the same helipad has {}", floors, to_json(there), theirs));
  }
}

void city_seed(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  require_steady(trial, step, "city.seed.district");
  require_between(trial, step, "city.seed.district", "the seed", trial.result(step).as_whole(), 0, 0xffffffff);
}

void sites(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const bool of_offices = trial.op(step) == "offices";
  const std::string rule = trial.op(step) == "start" ? "city.start"
                           : of_offices              ? "city.office.list"
                                                     : "city.wildcard.list";
  require_steady(trial, step, rule);
  if (trial.op(step) == "start") {
    require_building(trial, step, rule, trial.result(step));
    return;
  }
  const Value start = earlier_result(trial, step, "start", "city.start");
  const city_model::Place centre = city_model::place_of(start);
  std::set<std::string> taken = sites_taken(trial, step, start);
  std::vector<Sale> wanted;
  for (const Sale& sale : city_model::sales()) wanted.insert(wanted.end(), of_offices ? 1 : sale.price, sale);

  const std::vector<Value>& listed = trial.result(step).items();
  if (listed.size() != wanted.size()) {
    trial.fail(step, rule, fmt::format("there are {} {}, not {}", wanted.size(), trial.op(step), listed.size()));
  }
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const Sale& sale = wanted[index];
    const Value& at = of_offices ? listed[index]["at"] : listed[index];
    const Value office =
        object({{"transport", sale.transport}, {"level", sale.level}, {"price", sale.price}, {"at", at}});
    if (of_offices && listed[index] != office) {
      trial.fail(step, rule, fmt::format("[{}] want {}, got {}", index, to_json(office), to_json(listed[index])));
    }
    const city_model::Place spot = require_building(trial, step, rule, at);
    if (!taken.insert(to_json(at)).second) {
      trial.fail(step, "city.sites.distinct", fmt::format("[{}] shares {} with another site", index, to_json(at)));
    }
    require_between(trial, step, "city.office.range", fmt::format("the distance of [{}] from the start", index),
                    std::max(std::abs(spot.x - centre.x), std::abs(spot.y - centre.y)), 0, sale.range);
  }
}

}  // namespace tycho::conformance::city_judges
