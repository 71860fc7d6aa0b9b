// The tests of chance on what a city's seed decides. They read results that have been judged.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/sites.hpp"
#include "conformance/modules/city/streets.hpp"
#include "conformance/modules/common/independence.hpp"
#include "conformance/modules/common/survey.hpp"

namespace tycho::conformance::city_judges {
namespace {

using chance::at_least;
using chance::at_most;
using chance::Independence;
using chance::Survey;
using city_model::Place;
using city_model::place_of;

// The first answer to one question in one city.
struct Answer {
  std::size_t step;
  std::int64_t seed;
  Value args, result;
};
using Answers = std::vector<Answer>;

// Only those from cities of one size can be compared.
std::map<std::string, Answers> answers_by_op(Trial& trial, std::size_t last_step, int size) {
  std::map<std::string, Answers> answers;
  std::set<std::string> asked;
  std::int64_t seed = 0;
  bool counts = false;
  for (std::size_t step = 0; step <= last_step; ++step) {
    if (step == 0 || trial.test.steps[step].starts_again()) {
      const Value& given = given_at(trial.test, step);
      counts = city_model::is_accepted(given) && given.integer("size", 100) == size;
      if (counts) seed = given.whole("seed");
    }
    if (!counts || is_refusal(trial.raw_result(step))) continue;
    const Value& args = trial.args(step);
    if (trial.op(step) == "depart") seed = args.whole(1);
    if (asked.insert(fmt::format("{} {} {}", seed, trial.op(step), to_json(args))).second)
      answers[trial.op(step)].push_back({step, seed, args, trial.result(step)});
  }
  return answers;
}

void count_streets(Survey& survey, const Answers& cities) {
  const char* rule = "city.streets.spread";
  constexpr chance::Odds one_word{1.0 / 200, 1.0 / 50};
  for (const Way way : ways) {
    const std::string streets = std::string(way_names[way]) + " streets";
    const auto rank = [&](const Answer& city, Way of, int index) {
      return rank_of(of, city.result[way_names[of]].text(index)).value_or(0);
    };
    std::array<std::size_t, 100> uses{};
    std::size_t total = 0;
    for (std::size_t at = 0; at < cities.size(); ++at) {
      const Answer& city = cities[at];
      const int size = static_cast<int>(city.result[way_names[way]].size());
      std::size_t as_before = 0, in_place = 0, in_sequence = 0, as_across = 0;
      for (int index = 0; index < size; ++index) {
        const int word = rank(city, way, index);
        as_before += at > 0 && word == rank(cities[at - 1], way, index);
        in_place += word == index;
        in_sequence += index > 0 && word == rank(city, way, index - 1) + 1;
        as_across += way == vertical && word == rank(city, horizontal, index);
        uses[word] += index < 50;  // In a full city every name is used, wherever it stands.
      }
      total += std::min(size, 50);
      if (at > 0) {
        const std::string change = chance::seed_change(cities[at - 1].seed, city.seed);
        survey.count("city.seed.matters", streets + " keep their name when the next city differs in " + change)
            .add(at_most(one_word.most), as_before, size);
      }
      survey.count(rule, streets + " have the word that stands at their own index in the list")
          .add(one_word, in_place, size);
      survey.count(rule, streets + " have the word that follows the last street's")
          .add(one_word, in_sequence, size - 1);
      if (way == horizontal) continue;
      survey.count(rule, streets + " have a word as far down its list as the horizontal street of that index has")
          .add(one_word, as_across, size);
    }
    for (std::size_t word = 0; word < uses.size(); ++word)
      survey.count(rule, fmt::format("{} are \"{}\"", streets, street_names(way)[word]))
          .add(one_word, uses[word], total);
  }
}

void count_seed(Survey& survey, const char* rule, const std::string& seeds, const Value& seed, std::size_t step) {
  survey.count_repeats("city.seed.matters", seeds, seed, step);
  for (const int bit : {0, 1, 30, 31})
    survey.count(rule, fmt::format("{} have bit {} set", seeds, bit)).add({0.25, 0.75}, seed.as_whole() >> bit & 1);
}

std::string change_between(const Answer& before, const Answer& after) {
  const Place a = place_of(before.args[0]), b = place_of(after.args[0]);
  const int changes = (before.seed != after.seed) + (a.x != b.x) + (a.y != b.y) + (a.number != b.number);
  if (changes > 1) return "several keys";
  return before.seed != after.seed ? "the seed" : a.x != b.x ? "x" : a.y != b.y ? "y" : "its number";
}

// Each value has at least half of an even share, which also bounds the share of any one from above.
void count_values(Survey& survey, const Answers& buildings, const char* which, const char* key, int least, int most) {
  const double share = 0.5 / (most - least + 1);
  std::map<int, std::size_t> uses;
  for (std::size_t at = 0; at < buildings.size(); ++at) {
    const Value& value = buildings[at].result[key];
    ++uses[value.as_integer()];
    if (at == 0) continue;
    survey
        .count("city.seed.matters", fmt::format("{} have as many {} as the one before, which differs in {}", which, key,
                                                change_between(buildings[at - 1], buildings[at])))
        .add(at_most(0.5 + share), value == buildings[at - 1].result[key]);
  }
  for (int value = least; value <= most; ++value) {
    survey.count("city.building.spread", fmt::format("{} have {} {}", which, value, key))
        .add({share, 0.5 + share}, uses[value], buildings.size());
  }
}

void count_combinations(Survey& survey, const Answers& buildings) {
  const std::map<std::string, std::vector<std::string>> groups{
      {"floors", {"5 to 22", "23 to 40"}}, {"staircases", {"1", "2", "3"}}, {"elevators", {"1", "2", "3", "4"}}};
  const auto group_of = [](const Answer& building, const std::string& key) -> std::size_t {
    return key == "floors" ? building.result.integer(key) / 23 : building.result.integer(key) - 1;
  };
  for (auto first = groups.begin(); first != groups.end(); ++first) {
    for (auto second = std::next(first); second != groups.end(); ++second) {
      const std::size_t columns = second->second.size();
      std::vector<std::size_t> uses(first->second.size() * columns);
      for (const Answer& building : buildings)
        ++uses.at(group_of(building, first->first) * columns + group_of(building, second->first));
      for (std::size_t cell = 0; cell < uses.size(); ++cell) {
        survey
            .count("city.building.spread",
                   fmt::format("buildings off a corner have {} {} and {} {}", first->second[cell / columns],
                               first->first, second->second[cell % columns], second->first))
            .add(at_least(0.25 / static_cast<double>(uses.size())), uses[cell], buildings.size());
      }
    }
  }
}

// A block's height has too few values for repeats to show a sum or a product of x and y.
void count_twin_blocks(Survey& survey, const Answers& blocks) {
  std::map<std::tuple<std::int64_t, int, int>, int> heights;
  for (const Answer& block : blocks) {
    const int x = block.args[0].integer(0), y = block.args[0].integer(1), floors = block.result.integer("floors");
    for (const auto& [where, other_x, other_y] : {std::tuple{"with x and y swapped", y, x},
                                                  {"to the north-west", x - 1, y - 1},
                                                  {"to the south-west", x - 1, y + 1}}) {
      const auto other = heights.find({block.seed, other_x, other_y});
      if (other == heights.end()) continue;
      survey
          .count("city.seed.matters",
                 fmt::format("blocks' corners have as many floors as those of the block {}", where))
          .add(at_most(0.5 + 1.0 / 40), other->second == floors);
    }
    heights[{block.seed, x, y}] = floors;
  }
}

// One draw that is scaled for two choices shows in their order, and one that is divided in their remainders.
void compare_buildings(Survey& survey, const Answers& buildings, const std::string& which, int fewest_floors) {
  const std::pair<const char*, int> keys[] = {
      {"floors", fewest_floors}, {"staircases", 1}, {"elevators", 1}, {"seed", 0}};
  for (const int modulus : {0, 2, 3}) {
    const std::string view = modulus == 0 ? "" : fmt::format(", with each number less its least and mod {},", modulus);
    Independence test(survey, "city.building.independent", which + view);
    for (const Answer& building : buildings) {
      Independence::Choices choices;
      for (const auto& [key, least] : keys) {
        const std::int64_t value = building.result.whole(key) - least;
        choices.push_back({key, modulus == 0 ? value : value % modulus, static_cast<int>(choices.size())});
      }
      test.add(std::move(choices));
    }
  }
}

void count_buildings(Survey& survey, const Answers& buildings) {
  Answers plain, corners, one_corner_a_block;
  std::set<std::tuple<std::int64_t, int, int>> blocks;
  for (const Answer& building : buildings) {
    count_seed(survey, "city.building.spread", "buildings' seeds", building.result["seed"], building.step);
    const Place place = place_of(building.args[0]);
    const bool is_corner = place.number % 25 == 12;
    (is_corner ? corners : plain).push_back(building);
    if (is_corner && blocks.insert({building.seed, place.x, place.y}).second) one_corner_a_block.push_back(building);
  }
  count_values(survey, plain, "buildings off a corner", "floors", 5, 40);
  count_values(survey, one_corner_a_block, "blocks' corners", "floors", 41, 60);
  for (const auto& [which, some] : {std::pair{"buildings off a corner", &plain}, {"corner buildings", &corners}}) {
    count_values(survey, *some, which, "staircases", 1, 3);
    count_values(survey, *some, which, "elevators", 1, 4);
  }
  count_combinations(survey, plain);
  count_twin_blocks(survey, one_corner_a_block);
  compare_buildings(survey, plain, "buildings off a corner", 5);
  compare_buildings(survey, one_corner_a_block, "corner buildings", 41);
}

std::vector<Place> places_in(const Value& sites) {
  if (sites[0].is_number()) return {place_of(sites)};
  std::vector<Place> places;
  for (const Value& site : sites.items()) places.push_back(place_of(site.is_object() ? site["at"] : site));
  return places;
}

void count_site_numbers(Survey& survey, const Answers& cities, const std::string& sites) {
  std::vector<Place> before;
  for (std::size_t at = 0; at < cities.size(); ++at) {
    const std::vector<Place> places = places_in(cities[at].result);
    if (at > 0) {
      std::size_t kept = 0;
      for (std::size_t index = 0; index < places.size(); ++index) kept += places[index].number == before[index].number;
      const std::string change = chance::seed_change(cities[at - 1].seed, cities[at].seed);
      for (const std::string& when : {std::string("in the next city"), "when the next city differs in " + change}) {
        survey.count("city.seed.matters", fmt::format("{} keep their building's number {}", sites, when))
            .add(at_most(0.1), kept, places.size());
      }
    }
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const auto is_there = [&](const Place& place) { return place.number / 25 == quadrant; };
      survey.count("city.sites.spread", fmt::format("{} are in quadrant {} of their block", sites, quadrant + 1))
          .add(at_least(0.125), std::ranges::count_if(places, is_there), places.size());
    }
    before = places;
  }
}

void count_starts(Survey& survey, const Answers& starts, int size) {
  constexpr std::array quarters{"north-west", "north-east", "south-west", "south-east"};
  const auto is_in_half = [&](int block, std::size_t half) {
    return half == 0 ? 2 * block < size : 2 * block + 1 >= size;
  };
  for (std::size_t quarter = 0; quarter < quarters.size(); ++quarter) {
    const auto is_there = [&](const Answer& start) {
      return is_in_half(start.result.integer(0), quarter % 2) && is_in_half(start.result.integer(1), quarter / 2);
    };
    survey.count("city.sites.spread", fmt::format("starts are in the city's {} quarter", quarters[quarter]))
        .add(at_least(0.125), std::ranges::count_if(starts, is_there), starts.size());
  }
}

// Only a side where the city has room for the whole range is counted.
void count_reach(Survey& survey, const Answers& cities, const Answers& starts, int first_site, int size) {
  constexpr std::array<city_model::Lot, 4> headings{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  for (const Answer& city : cities) {
    const auto found = std::ranges::find(starts, city.seed, &Answer::seed);
    if (found == starts.end()) continue;
    const Place start = place_of(found->result);
    const std::vector<Place> places = places_in(city.result);
    for (int index = 0; index < std::ssize(places); ++index) {
      const city_model::Sale& sale = sale_at(first_site + index);
      for (std::size_t side = 0; side < headings.size() && sale.range > 0; ++side) {
        const auto [east, south] = headings[side];
        const int rim = east != 0 ? start.x + east * sale.range : start.y + south * sale.range;
        if (rim < 0 || rim >= size) continue;
        const int out = east * (places[index].x - start.x) + south * (places[index].y - start.y);
        survey
            .count("city.sites.spread",
                   fmt::format("{} of transport level {} lie more than half their range to the {} of the start",
                               first_site == first_office ? "offices" : "Wildcards", sale.level,
                               city_model::directions[side]))
            .add(at_least(1.0 / 16), 2 * out > sale.range);
      }
    }
  }
}

// On an edge, the block decides which buildings there are.
bool is_clear_of_edges(const Place& place, int range, int size) {
  return std::min(place.x, place.y) > range && std::max(place.x, place.y) + range < size - 1;
}

void compare_starts(Survey& survey, const Answers& starts, const Answers& streets, int size) {
  Independence test(survey, "city.sites.independent", "cities");
  for (const Answer& city : starts) {
    const Place start = place_of(city.result);
    if (!is_clear_of_edges(start, 0, size)) continue;
    Independence::Choices choices{
        {"the start's x", start.x, 0}, {"the start's y", start.y, 1}, {"the start's building number", start.number, 2}};
    const auto names = std::ranges::find(streets, city.seed, &Answer::seed);
    if (names != streets.end()) {
      for (const Way way : ways) {
        choices.push_back({fmt::format("the word of the first {} street", way_names[way]),
                           rank_of(way, names->result[way_names[way]].text(0)).value_or(0), 3});
      }
    }
    test.add(std::move(choices), names != streets.end());
  }
}

void compare_sites(Survey& survey, const Answers& cities, const Answers& starts, int first_site, int size) {
  Independence test(survey, "city.sites.independent",
                    first_site == first_office ? "offices of one range" : "Wildcards of one range");
  for (const Answer& city : cities) {
    const auto found = std::ranges::find(starts, city.seed, &Answer::seed);
    if (found == starts.end()) continue;
    const Place start = place_of(found->result);
    int site = first_site;
    for (const Place& place : places_in(city.result)) {
      const int range = sale_at(site++).range;
      if (!is_clear_of_edges(start, range, size)) continue;
      test.add({{"x from the start", place.x - start.x, 0},
                {"y from the start", place.y - start.y, 1},
                {"building number", place.number, 2}},
               range);
    }
  }
}

}  // namespace

void census(Trial& trial, std::size_t last_step) {
  follow(trial, 0, last_step);
  const int size = city_model::Town(given_at(trial.test, last_step)).size;
  std::map<std::string, Answers> answers = answers_by_op(trial, last_step, size);
  Survey survey;
  count_streets(survey, answers["streets"]);
  count_buildings(survey, answers["building"]);
  for (const Answer& city : answers["citySeed"])
    count_seed(survey, "city.seed.district", "districts' seeds", city.result, city.step);
  count_site_numbers(survey, answers["start"], "starts");
  count_site_numbers(survey, answers["offices"], "offices");
  count_site_numbers(survey, answers["wildcards"], "Wildcards");
  count_starts(survey, answers["start"], size);
  count_reach(survey, answers["offices"], answers["start"], first_office, size);
  count_reach(survey, answers["wildcards"], answers["start"], first_wildcard, size);
  compare_starts(survey, answers["start"], answers["streets"], size);
  compare_sites(survey, answers["offices"], answers["start"], first_office, size);
  compare_sites(survey, answers["wildcards"], answers["start"], first_wildcard, size);
  survey.judge(trial, last_step);
}

}  // namespace tycho::conformance::city_judges
