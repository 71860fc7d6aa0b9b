#include "conformance/modules/city/seed_properties.hpp"

#include "conformance/modules/city/generators.hpp"
#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/common/survey.hpp"

namespace tycho::conformance::city_seeds {
namespace {

using city_model::Town;

// A VHST leaves from where one arrives, so this traveller can go from city to city with no journey between.
Value at_a_vhst_station(std::uint32_t seed, int size) {
  return object({{"seed", seed}, {"size", size}, {"at", list({0, 0, "station"})}, {"levels", object({{"vhst", 1}})}});
}

// 238 cities: a start that never comes to one quarter needs 212 to be told from chance.
void tour_many_cities(Draw& draw, Case& test) {
  const std::vector<std::uint32_t> seeds = chance::seeds_bit_by_bit(draw, 7);
  test.given = at_a_vhst_station(seeds.front(), 30);
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    // A seed has two ways into an implementation.
    if (index < seeds.size() / 2) test.add("depart", {"SE", seeds[index]});
    if (index >= seeds.size() / 2) test.add("traveller").given = at_a_vhst_station(seeds[index], 30);
    for (const char* op : {"streets", "start", "offices", "wildcards"}) test.add(op);
    for (const int number : {3, 12}) test.add("building", {list({5, 7, number})});
    test.add("citySeed", {12, -33});
  }
  test.steps.back().judge = judge_named("census");
}

// Two whole lines of each key, side by side and crossing, meet any sum of keys in which one is not weighted enough.
void ask_along_lines(Case& test, int line, int number) {
  for (const int beside : {line, line + 1}) {
    for (int along = 1; along < 99; ++along) test.add("building", {list({along, beside, number})});
    for (int along = 1; along < 99; ++along) test.add("building", {list({beside, along, number})});
    for (int longitude = -180; longitude < 180; ++longitude) test.add("citySeed", {beside, longitude});
    for (int latitude = -90; latitude <= 90; ++latitude) test.add("citySeed", {latitude, beside});
  }
  // Keys that are the same digits when they are written in a row.
  for (int digit = 1; digit <= 9; ++digit) {
    for (const auto& [first, second] : {std::pair{1, 10 + digit}, {11, digit}}) {
      test.add("building", {list({first, second, number})});
      test.add("citySeed", {first, second});
    }
  }
}

// A count of floors that never occurs needs 2,030 buildings, or 1,120 blocks, to be told from chance.
void ask_many_buildings(Draw& draw, Case& test) {
  const std::uint32_t seed = draw.seed();
  const int line = draw.integer(1, 60), number = draw.integer(0, 11);
  test.given = at_a_vhst_station(seed, 100);
  for (int index = 0; index < 1600; ++index)
    test.add("building", {list({line + index / 400, line + index / 100 % 4, index % 100})});
  for (int index = 0; index < 34 * 34; ++index) {
    const int slow = line + index / 34, fast = line + index % 34;
    test.add("building", {list({slow, fast, 12})});
    if (index < 4 * 34) test.add("building", {list({fast, line + 34 + index / 34, 12})});
  }
  for (int index = 0; index < 3 * 34; ++index) test.add("building", {list({line + index % 34, 98 - index / 34, 87})});
  ask_along_lines(test, line, number);
  test.add("depart", {"SE", seed + 1});
  ask_along_lines(test, line, number);
  test.steps.back().judge = judge_named("census");
}

std::vector<Step> draw_questions(Draw& draw, const Town& town) {
  Case asked;
  draw.repeat(1, 5, [&] {
    const char* op =
        draw.pick({"streets", "address", "locate", "building", "citySeed", "start", "offices", "wildcards"});
    Step& step = asked.add(op);
    if (step.op == "address" || step.op == "building") step.args.push(value_of(city_draws::building(draw, town)));
    if (step.op == "locate") step.args.push(city_draws::address_text(draw, town));
    if (step.op == "citySeed") step.args = list({draw.integer(-90, 90), draw.integer(-180, 179)});
  });
  return asked.steps;
}

void run_an_errand(Draw& draw, Case& test) {
  const bool to_office = draw.chance(0.3);
  test.add("travel", {object({{to_office ? "office" : "wildcard", draw.pick({0, 1, 11})}})});
  test.add(to_office ? "buy" : "collect");
  draw.maybe(0.5, [&] { test.add("traveller"); });
  test.add("travel", {list({0, 0, "station"})});
}

// The same questions in each city of a tour that comes back to some, by VHST or by a new `given`.
void tour_few_cities(Draw& draw, Case& test) {
  const std::vector<std::uint32_t> seeds{draw.seed(), draw.seed(), 0};
  test.given = at_a_vhst_station(seeds[0], draw.pick({2, 3, 100}));
  const Town town(test.given);
  const std::vector<Step> questions = draw_questions(draw, town);
  const auto visit = [&] {
    test.steps.insert(test.steps.end(), questions.begin(), questions.end());
    if (town.size < 100) draw.maybe(0.6, [&] { run_an_errand(draw, test); });
    draw.maybe(0.7, [&] {
      for (const char* op : {"streets", "start", "offices", "wildcards"}) test.add(op);
    });
  };
  draw.group(visit);
  draw.repeat(1, 3, [&] {
    const std::uint32_t seed = draw.pick(seeds);
    if (draw.chance(0.3)) {
      test.add("traveller").given = at_a_vhst_station(seed, town.size < 100 ? draw.integer(2, 3) : 100);
    } else {
      test.add("depart", {"SE", seed});
    }
    visit();
  });
  for (Step& step : test.steps) {
    if (step.op == "building") step.judge = judge_named("building");
    if (step.op == "locate" || step.op == "address") step.judge = judge_named("address");
    if (step.op == "collect" || step.op == "buy") step.judge = judge_named("traveller");
  }
}

void check_tour(Trial& trial) {
  city_judges::census(trial, trial.size() - 1);
  for (std::size_t step = 0; step < trial.size(); ++step) {
    trial.reached("back in the first city",
                  trial.op(step) == "depart" && trial.args(step)[1] == trial.test.given["seed"]);
    trial.reached(trial.op(step) + (is_refusal(trial.raw_result(step)) ? " refused" : " done"));
  }
}

void ask_two_processes(Draw& draw, Case& test) {
  test.given = city_draws::given(draw, 100);
  const Town town(test.given);
  for (const char* op : {"streets", "start", "offices", "wildcards", "traveller"}) test.add(op);
  for (const int number : {87, 88}) test.add("building", {list({0, 0, number})});
  test.add("building", {value_of(city_draws::building(draw, town))});
  test.add("citySeed", {draw.integer(-90, 90), draw.integer(-180, 179)});
  const std::size_t count = test.steps.size();
  for (std::size_t first = count; first > 0; --first) {
    Step again = test.steps[first - 1];
    again.fresh = first == count;
    again.judge = judge_named("sameAs", object({{"step", first}}));
    test.steps.push_back(again);
  }
}

}  // namespace

std::vector<Property> properties() {
  return {{.id = "city/every-bit-of-the-seed-matters",
           .rules = {"city.seed.matters", "city.streets.spread", "city.sites.spread", "city.sites.independent"},
           .generate = tour_many_cities,
           .runs = 1},
          {.id = "city/every-building-is-drawn-afresh",
           .rules = {"city.building.spread", "city.building.independent", "city.seed.matters"},
           .generate = ask_many_buildings,
           .runs = 1},
          {.id = "city/departing-changes-the-whole-city",
           .rules = {"city.link.depart", "city.seed.repeatable", "city.wildcard.collect"},
           .generate = tour_few_cities,
           .oracle = check_tour,
           .branches = {"back in the first city", "locate done", "locate refused", "collect done", "collect refused"},
           .runs = 120},
          {.id = "city/another-process-has-the-same-city",
           .rules = {"city.seed.repeatable"},
           .generate = ask_two_processes,
           .runs = 2}};
}

}  // namespace tycho::conformance::city_seeds
