// What hangs on a free choice, with answers that the reference would never give.
#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/runner/judge/judging.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// Steps are [[op, args...], ...]. They get the wants and judges that `tycho record` gives them from the reference.
Case recorded(const char* given, const char* steps) {
  Case test{.id = "city/recorded", .module = "city", .given = parse_json(given)};
  const Value calls = parse_json(steps);
  for (const Value& call : calls.items())
    test.add(call.text(0)).args = std::vector(call.items().begin() + 1, call.items().end());
  const std::vector<Value> results = testing::reference_results(test);
  for (std::size_t step = 0; step < results.size(); ++step)
    expect_result(*shipped_suite().module("city"), test, step, results);
  EXPECT_FALSE(testing::fault_in(test, results));
  return test;
}

std::string verdict(const Case& test, const std::vector<Value>& results) {
  const std::optional<Finding> fault = testing::fault_in(test, results);
  return !fault ? "accepted" : fault->rules.empty() ? "rejected" : fault->rules.front();
}

// "no" stands for a refusal.
std::string verdict_on(const Case& test, const std::string& json) {
  std::vector<Value> results = parse_json(json).items();
  std::ranges::replace(results, Value("no"), any_refusal());
  return verdict(test, results);
}

const std::string alder =
    R"({"horizontal": ["Oak Street", "Alder Street"], "vertical": ["Mill Avenue", "Reef Avenue"]})";

TEST(CityFollower, AStreetThatTheReferenceLacksMayBeLocated) {
  const Case test = recorded(R"({"seed": 1, "size": 2})", R"([["streets"], ["locate", "101 Alder Street"]])");
  EXPECT_EQ(verdict_on(test, "[" + alder + ", [1, 1, 0]]"), "accepted");
  EXPECT_EQ(verdict_on(test, "[" + alder + R"(, "no"])"), "city.address.locate");
  EXPECT_EQ(verdict_on(test, "[" + alder + ", [1, 0, 0]]"), "city.address.locate");
}

TEST(CityFollower, AddressesAskedBeforeTheStreetsMustAgreeWithThem) {
  const Case test =
      recorded(R"({"seed": 1, "size": 2})", R"([["locate", "101 Alder Street"], ["address", [1, 0, 0]], ["streets"]])");
  const auto after = [&](const std::string& first_two) {
    return verdict_on(test, "[" + first_two + ", " + alder + "]");
  };
  EXPECT_EQ(after(R"([1, 1, 0], "101 Oak Street")"), "accepted");
  EXPECT_EQ(after(R"([1, 1, 1], "101 Oak Street")"), "city.address.locate");
  EXPECT_EQ(after(R"("no", "101 Oak Street")"), "city.address.locate");
  EXPECT_EQ(after(R"([1, 1, 0], "103 Oak Street")"), "city.address.number");
  EXPECT_EQ(after(R"([1, 1, 0], "101 Alder Street")"), "city.streets.names");
  EXPECT_EQ(after(R"([1, 1, 0], "101 Fig Street")"), "city.seed.repeatable");
  const Case full = recorded(R"({"seed": 1})", R"([["locate", "101 Alder Street"]])");
  EXPECT_EQ(verdict_on(full, R"(["no"])"), "city.address.locate");
}

TEST(CityFollower, ATravellerIsFollowedFromTheImplementationsOwnStart) {
  const Case test = recorded(R"({"seed": 1})", R"([["start"], ["walk", "east", 2], ["travel", [5, 5, 54]]])");
  EXPECT_EQ(verdict_on(test, "[[5, 5, 1], 120, 72]"), "accepted");
  EXPECT_EQ(verdict_on(test, "[[5, 5, 1], 120, 84]"), "city.traveller.travel");
  EXPECT_EQ(verdict_on(test, R"([[5, 5, 1], "no", 72])"), "city.traveller.walk");
  EXPECT_EQ(verdict_on(test, R"([[5, 5, 63], "no", 540])"), "accepted");
}

TEST(CityFollower, WhatSitesNeverAskedForCouldExplainPasses) {
  const Case test = recorded(R"({"seed": 1, "size": 3, "at": [1, 1, 3]})", R"([["collect"], ["buy"], ["traveller"]])");
  const auto ending = [&](const std::string& first_two, const std::string& state) {
    return verdict_on(test, "[" + first_two + R"(, {"at": [1, 1, 3], "clock": 0, )" + state + "}]");
  };
  EXPECT_EQ(ending(R"("no", "no")", R"("purse": 0, "levels": {})"), "accepted");
  EXPECT_EQ(ending(R"(1, "no")", R"("purse": 1, "levels": {})"), "accepted");
  EXPECT_EQ(ending(R"(2, "no")", R"("purse": 2, "levels": {})"), "city.wildcard.collect");
  EXPECT_EQ(ending(R"("no", 0)", R"("purse": 0, "levels": {"taxi": 1})"), "city.office.buy");
  EXPECT_EQ(ending(R"(1, "no")", R"("purse": 0, "levels": {})"), "city.traveller.start");
}

TEST(CityFollower, ARefusedGivenIsWantedAsSuch) {
  const Case test = recorded(R"({"seed": 1, "purse": -1})", R"([["locate", "101 Alder Street"], ["collect"]])");
  for (const Step& step : test.steps) EXPECT_EQ(step.want, any_refusal());
}

TEST(CityCensus, RejectsACityThatStaysAsItWas) {
  for (const char* op : {"streets", "wildcards", "citySeed", "building"}) {
    Case test{.id = "city/counted",
              .module = "city",
              .given = parse_json(R"({"seed": 0, "at": [0, 0, "station"], "levels": {"vhst": 1}})")};
    for (int seed = 1; seed <= 4; ++seed) {
      test.add("depart", {"SE", seed});
      Step& step = test.add(op);
      if (step.op == "citySeed") step.args = list({1, 2});
      if (step.op == "building") step.args.push(list({5, 5, 3}));
    }
    test.steps.back().judge = judge_named("census");
    std::vector<Value> results = testing::reference_results(test);
    EXPECT_EQ(verdict(test, results), "accepted") << op;
    for (const int step : {3, 5, 7}) results[step] = results[1];
    EXPECT_EQ(verdict(test, results), "city.seed.matters") << op;
  }
}

}  // namespace
}  // namespace tycho::conformance
