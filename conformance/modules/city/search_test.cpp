#include "conformance/modules/city/search.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/shrink/generator.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance::city_model {
namespace {

// Searches for each journey of a case as the reference makes it, and holds the time and the work to the spec's.
void expect_little_work(const Case& test) {
  Case watched{.module = "city", .given = test.given};
  for (const Step& step : test.steps) {
    if (step.op == "travel") watched.add("traveller");
    watched.steps.push_back(step);
  }
  const std::vector<Value> results = testing::reference_results(watched);
  Search::Work total;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Step& step = watched.steps[index];
    const bool is_plan = step.op == "plan";
    if (is_plan ? is_refusal(results[index]) : step.op != "travel" || is_refusal(results[index - 1])) continue;
    const Town town(given_at(watched, index));
    Search search(town, place_of(is_plan ? step.args[0] : results[index - 1]["at"]),
                  is_plan ? step.args[2] : results[index - 1]["levels"]);
    // A site may lie anywhere, so the whole city counts.
    const Value& goal = step.args[is_plan ? 1 : 0];
    const std::optional<int> time = search.run_to(goal.is_list() ? place_of(goal) : Place{-1});
    if (is_plan) {
      EXPECT_EQ(Value(time), results[index]["time"]) << test.id << ", plan" << to_json(step.args);
    }
    total.places += search.work().places;
    total.rides += search.work().rides;
  }
  EXPECT_LE(total.places, 200'000U) << test.id;
  EXPECT_LE(total.rides, 1'500'000U) << test.id;
}

TEST(CitySearch, NoMustCaseIsASpeedTest) {
  const CaseSearch of_city{.may_hold = [](const std::string& module, std::string_view) { return module == "city"; }};
  for (const Case& test : load_cases(shipped_suite(), {}, WantedPictures::read, of_city).cases) {
    if (test.level == Level::must) expect_little_work(test);
  }
}

TEST(CitySearch, NoMustPropertyIsASpeedTest) {
  for (const Property& property : shipped_suite().properties) {
    if (property.module() != "city" || property.level != Level::must) continue;
    for (int run = 0; run < property.runs; ++run) expect_little_work(generate_case(property, 1, run));
  }
}

}  // namespace
}  // namespace tycho::conformance::city_model
