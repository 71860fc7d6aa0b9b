#include <gtest/gtest.h>

#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// A case of judged steps, and the reference's answers to spoil.
class CityJudge : public ::testing::Test {
 protected:
  void ask(const char* op, const char* args, const char* judge, const char* parameters = "{}") {
    Step& step = test_.add(op);
    step.args = parse_json(args);
    step.judge = object({{judge, parse_json(parameters)}});
    results_ = tycho::testing::reference_results(test_);
    EXPECT_EQ(verdict(), "accepted");
  }
  const Value& answer(std::size_t step) const { return results_.at(step); }
  // The rule that the judge names when the last step answers so.
  std::string verdict(const std::optional<Value>& last = {}) const {
    std::vector<Value> results = results_;
    if (last) results.back() = *last;
    const std::optional<Finding> fault = tycho::testing::fault_in(test_, results);
    return !fault ? "accepted" : fault->rules.empty() ? fault->place : fault->rules.front();
  }
  std::string verdict_on(const char* json) const { return verdict(parse_json(json)); }

 private:
  Case test_{.id = "city/judged", .module = "city", .given = object({{"seed", 1}, {"size", 8}})};
  std::vector<Value> results_;
};

Value with(Value whole, Value::Key key, const Value& part) { return whole.set(key, part); }

TEST_F(CityJudge, RidesComeInAnyOrderButAllOnce) {
  ask("rides", R"([[5, 5, 56, "horizontal"], {"subway": 2}])", "rides");
  std::vector<Value> rides = answer(0).items();
  std::reverse(rides.begin(), rides.end());
  EXPECT_EQ(verdict(rides), "accepted");
  EXPECT_EQ(verdict(std::vector(rides.begin() + 1, rides.end())), "city.subway.interchange");
  EXPECT_EQ(verdict(Value(rides).push(rides[1])), "city.subway.track");
  EXPECT_EQ(verdict(with(rides, 0, with(rides[0], "time", 20))), "city.level.speed");
  EXPECT_EQ(verdict(with(rides, 0, with(rides[0], "by", "taxi"))), "city.level.locked");
  EXPECT_EQ(verdict(with(rides, 0, with(rides[0], "to", list({5, 5, "roof"})))), "shape");
  EXPECT_EQ(verdict(with(rides, 0, with(rides[0], "to", list({5, 2147483647, 3})))), "city.subway.track");
  EXPECT_EQ(verdict(nullptr), "shape");
}

TEST_F(CityJudge, AJourneyIsAnyLegalOneOfTheLeastTime) {
  ask("plan", "[[5, 5, 3], [5, 5, 54]]", "journey", R"({"time": 72})");
  const auto leg = [](const char* by, int to, int time) {
    return object({{"by", by}, {"to", list({5, 5, to})}, {"time", time}});
  };
  const auto by_legs = [&](int time, std::initializer_list<Value> legs) {
    return verdict(object({{"time", time}, {"legs", list(legs)}}));
  };
  EXPECT_EQ(by_legs(72, {leg("walk", 4, 60), leg("cross", 54, 12)}), "accepted");
  EXPECT_EQ(by_legs(72, {leg("cross", 53, 12), leg("walk", 54, 60)}), "accepted");
  EXPECT_EQ(by_legs(72, {leg("walk", 54, 72)}), "city.foot.rides");
  EXPECT_EQ(by_legs(72, {leg("walk", 4, 50), leg("cross", 54, 22)}), "city.foot.rides");
  EXPECT_EQ(by_legs(72, {leg("walk", 2, 60), leg("cross", 52, 12)}), "city.plan.legs");
  EXPECT_EQ(by_legs(71, {leg("walk", 4, 60), leg("cross", 54, 12)}), "city.plan.legs");
  EXPECT_EQ(by_legs(60, {leg("taxi", 4, 48), leg("cross", 54, 12)}), "city.level.locked");
  EXPECT_EQ(by_legs(96, {leg("cross", 53, 12), leg("cross", 3, 12), leg("walk", 4, 60), leg("cross", 54, 12)}),
            "city.plan.quickest");
  EXPECT_EQ(verdict(nullptr), "city.plan.none");
}

TEST_F(CityJudge, StreetsAreDistinctNamesFromTheLists) {
  ask("streets", "[]", "streets");
  const Value named = answer(0);
  const Value& across = named["horizontal"];
  const auto first_is = [&](const Value& name) { return verdict(with(named, "horizontal", with(across, 0, name))); };
  EXPECT_EQ(first_is("Acacia Street"), "accepted");
  EXPECT_EQ(first_is("Other Street"), "city.streets.names");
  EXPECT_EQ(first_is(across[1]), "city.streets.names");
  EXPECT_EQ(first_is("Acacia Avenue"), "city.streets.names");
  EXPECT_EQ(verdict(with(named, "horizontal", Value(across).push("Other Street"))), "city.streets.names");

  std::string words;
  for (const Value& name : across.items()) words += name.as_text().substr(0, name.as_text().find(' ') + 1);
  ask("streets", "[]", "streets", to_json(object({{"horizontal", words}})).c_str());
  EXPECT_EQ(verdict(with(named, "horizontal", with(with(across, 0, across[1]), 1, across[0]))), "city.seed.repeatable");
}

TEST_F(CityJudge, StreetsOffTheListAreRejected) {
  Case test{.id = "city/judged", .module = "city", .given = object({{"seed", 1}, {"size", 2}})};
  test.add("streets").judge = parse_json(R"({"streets": {"horizontal": "Elm Fig Oak"}})");
  const auto fault = [&](const char* second) {
    const Value vertical = list({"Mill Avenue", "Reef Avenue"});
    return tycho::testing::fault_in(test,
                                    {object({{"horizontal", list({"Oak Street", second})}, {"vertical", vertical}})});
  };
  EXPECT_FALSE(fault("Elm Street"));
  EXPECT_TRUE(fault("Fir Street"));
}

TEST_F(CityJudge, AddressesFollowFromTheStreetsAnswered) {
  ask("streets", "[]", "streets");
  ask("address", "[[2, 0, 3]]", "address");
  EXPECT_EQ(verdict("208 Thyme Street"), "city.address.number");
  EXPECT_EQ(verdict("207 Alder Street"), "city.address.number");
  ask("locate", R"(["207 thyme street"])", "address");
  EXPECT_EQ(verdict_on("[2, 0, 53]"), "city.address.locate");
  EXPECT_EQ(verdict(any_refusal()), "city.address.locate");
  ask("locate", R"(["225 Thyme Street"])", "address");
  EXPECT_EQ(verdict_on("[2, 0, 12]"), "city.address.locate");
}

TEST_F(CityJudge, BuildingsAreInRangeAndSteady) {
  ask("building", "[[5, 5, 3]]", "building");
  const Value made = answer(0);
  for (const auto& [key, least, most] : {std::tuple("floors", 5.0, 40.0), std::tuple("staircases", 1.0, 3.0),
                                         std::tuple("elevators", 1.0, 4.0), std::tuple("seed", 0.0, 4294967295.0)}) {
    for (const double value : {least, most}) EXPECT_EQ(verdict(with(made, key, value)), "accepted") << key;
    for (const double value : {least - 1, most + 1}) EXPECT_EQ(verdict(with(made, key, value)), "city.building.ranges");
  }
  ask("building", "[[5, 5, 3]]", "building");
  EXPECT_EQ(verdict(with(made, "seed", 1)), "city.seed.repeatable");
}

TEST_F(CityJudge, CornersAreEquallyTall) {
  ask("building", "[[5, 5, 12]]", "building");
  EXPECT_EQ(verdict(with(answer(0), "floors", 40)), "city.building.ranges");
  ask("building", "[[5, 5, 87]]", "building");
  EXPECT_EQ(verdict(with(answer(1), "floors", 101 - answer(0).integer("floors"))), "city.building.corners");
}

TEST_F(CityJudge, ADistrictKeepsItsSeed) {
  ask("citySeed", "[3, 4]", "citySeed");
  EXPECT_EQ(verdict(7), "accepted");
  EXPECT_EQ(verdict(-1), "city.seed.district");
  ask("citySeed", "[3, 4]", "citySeed");
  EXPECT_EQ(verdict(7), "city.seed.repeatable");
}

TEST_F(CityJudge, SitesAreDistinctBuildingsInRange) {
  ask("start", "[]", "sites");
  EXPECT_EQ(verdict_on("[4, 4, 3]"), "accepted");
  EXPECT_EQ(verdict_on("[0, 4, 3]"), "city.start");
  EXPECT_EQ(verdict_on(R"([4, 4, "helipad"])"), "shape");

  ask("offices", "[]", "sites");
  const Value start = answer(0), offices = answer(1);
  const auto first_has = [&](const char* key, const Value& value) {
    return verdict(with(offices, 0, with(offices[0], key, value)));
  };
  EXPECT_EQ(first_has("price", 2), "city.office.list");
  EXPECT_EQ(first_has("at", start), "city.sites.distinct");
  EXPECT_EQ(first_has("at", list({start.integer(0) == 3 ? 4 : 3, 3, 1})), "city.office.range");
  EXPECT_EQ(verdict(Value(offices).push(offices[0])), "city.office.list");

  ask("wildcards", "[]", "sites");
  EXPECT_EQ(verdict(with(answer(2), 0, offices[0]["at"])), "city.sites.distinct");
  EXPECT_EQ(verdict(with(answer(2), 62, list({8, 3, 1}))), "city.wildcard.list");
}

}  // namespace
}  // namespace tycho::conformance
