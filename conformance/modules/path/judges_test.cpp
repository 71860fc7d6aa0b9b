#include <gtest/gtest.h>

#include <numeric>

#include "conformance/modules/path/route_judge.hpp"
#include "conformance/modules/path/terrain.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance::path {
namespace {

// . . . .
// . # . .
// . . . .
Case round_the_wall(const char* args = "[0, 1, 2, 1]", const char* more_given = "{}", Level level = Level::must) {
  Case test{.id = "path/test", .module = "path", .level = level};
  test.given = parse_json(R"({"w": 4, "h": 3, "cells": [0,0,0,0, 0,1,0,0, 0,0,0,0], "solid": [0, 1]})");
  const Value more = parse_json(more_given);
  for (const Member& member : more.members()) test.given.set(member.key, member.value);
  Step& step = test.add("find");
  step.args = parse_json(args);
  step.judge = findable(test.given, step.args, level).judge();
  return test;
}

// "rule: first line", or "passes".
std::string verdict(const Case& test, const char* results) {
  const auto fault = testing::fault_in(test, parse_json(results).items());
  return !fault ? "passes" : (fault->rules.empty() ? "" : fault->rules[0]) + ": " + fault->lines.at(0);
}

TEST(PathJudge, AcceptsEachCheapestWalk) {
  EXPECT_EQ(verdict(round_the_wall(), "[[[0,0],[1,0],[2,0],[2,1]]]"), "passes");
  EXPECT_EQ(verdict(round_the_wall(), "[[[0,2],[1,2],[2,2],[2,1]]]"), "passes");
}

TEST(PathJudge, NamesEachKindOfWrongWalk) {
  const std::map<const char*, const char*> wrong{
      {"[null]", "path.find.none: result want a walk from (0, 1) to (2, 1) that costs 4, got null"},
      {"[[]]", "path.find.walk: result want a walk that ends on (2, 1), got []"},
      {"[[[0,1],[0,0],[1,0],[2,0],[2,1]]]", "path.find.walk: [0]    is the start, (0, 1), which a walk leaves out"},
      {"[[[0,0],[1,0],[2,0]]]", "path.find.walk: end    want (2, 1), got (2, 0)"},
      {"[[[1,1],[2,1]]]", "path.find.walk: [0]    the step from (0, 1) to (1, 1) goes onto a solid tile"},
      {"[[[-1,1]]]", "path.find.walk: [0]    the step from (0, 1) to (-1, 1) leaves the map"},
      {"[[[0,0],[2,0]]]", "path.find.walk: [1]    the step from (0, 0) to (2, 0) jumps to a tile that is no neighbour"},
      {"[[[0,0],[0,0]]]", "path.find.walk: [1]    the step from (0, 0) to (0, 0) stays where it is"},
      {"[[[1,0]]]",
       "path.find.corners: [0]    the step from (0, 1) to (1, 0) cuts the corner of the solid tile (1, 1)"},
      {"[[[0,0],[1,0],[2,1]]]",
       "path.find.corners: [2]    the step from (1, 0) to (2, 1) cuts the corner of the solid tile (1, 1)"},
      {"[[[0,0],[1,0],[2,0],[3,1],[2,1]]]",
       "path.find.cheapest: cost   want 4, got 5.414: the walk is legal, but not a cheapest one"}};
  for (const auto& [results, message] : wrong) EXPECT_EQ(verdict(round_the_wall(), results), message);
}

TEST(PathJudge, RejectsWhatIsNoWalkAtAll) {
  for (const char* results : {"[false]", "[{}]", R"([{"$error": "no"}])", R"([[{"x": 0, "y": 0}]])", "[[[0.5,0]]]",
                              "[[[0,0,9],[1,0],[2,0],[2,1]]]", "[[[1e300,0]]]", "[[[-2147483648,2147483647]]]"}) {
    EXPECT_NE(verdict(round_the_wall(), results), "passes") << results;
  }
}

TEST(PathJudge, CountsCostsAndClimbsOnTheDiagonal) {
  const Case test = round_the_wall("[2, 0, 3, 1]", R"({"costs": [3], "climb": 2, "diag": 1.5,
                                                       "level": [0,0,0,9, 0,0,9,1, 0,0,0,0]})");
  EXPECT_EQ(test.steps[0].judge["path"]["cost"], 7.5);
  EXPECT_EQ(verdict(test, "[[[3,1]]]"), "passes");
}

TEST(PathJudge, HoldsTheCostToItsTolerance) {
  const auto passes = [](double cost, Value within) {
    Case test = round_the_wall("[0, 0, 1, 0]");
    Value walk = test.steps[0].judge["path"];
    test.steps[0].judge.set("path", walk.set("cost", cost).set("within", std::move(within)));
    return verdict(test, "[[[1,0]]]") == "passes";
  };
  EXPECT_TRUE(passes(1.0000009, {}) && passes(0.9999991, {}) && passes(1.000009, 1e-5));
  EXPECT_FALSE(passes(1.0000011, {}) || passes(0.9999989, {}) || passes(1.000011, 1e-5));
}

TEST(PathJudge, BlamesSnappingForAWrongEnd) {
  EXPECT_EQ(verdict(round_the_wall("[2, 0, 1, 1]"), "[[[1,0]]]"), "path.find.snap: end    want (0, 0), got (1, 0)");
}

TEST(PathJudge, WantsEqualAnswersToEqualCalls) {
  Case test = round_the_wall("[2, 0, 3, 2]");
  test.steps.push_back(Step(test.steps[0]));
  EXPECT_EQ(verdict(test, "[[[2,1],[3,2]], [[2,1],[3,2]]]"), "passes");
  EXPECT_EQ(verdict(test, "[[[2,1],[3,2]], [[3,1],[3,2]]]"),
            "path.find.repeatable: result differs from that of the same call at step 1");
}

// The start, one of two tied tiles and the goal must be taken; the other tied tile may be.
TEST(PathJudge, AtLockstepLeavesOpenOnlyTheCapsThatHangOnATie) {
  const auto capped = [](const char* cap) { return round_the_wall("[2, 0, 3, 2]", cap, Level::lockstep); };
  EXPECT_TRUE(capped(R"({"cap": 2})").steps[0].judge.is_null());
  const Case tied = capped(R"({"cap": 3})");
  EXPECT_EQ(verdict(tied, "[null]"), "passes");
  EXPECT_EQ(verdict(tied, "[[[2,1],[3,2]]]"), "passes");
  EXPECT_NE(verdict(tied, "[[[2,1]]]"), "passes");
  EXPECT_TRUE(verdict(capped(R"({"cap": 4})"), "[null]").starts_with("path.find.cap-exact"));
}

// The search along the top row takes its 4 tiles.
TEST(PathJudge, HoldsACapOnlyToItsTwoBounds) {
  const auto capped = [](const char* cap) { return round_the_wall("[0, 0, 3, 0]", cap); };
  EXPECT_TRUE(capped(R"({"cap": 1})").steps[0].judge.is_null());
  for (const char* cap : {R"({"cap": 2})", R"({"cap": 31})"}) {
    EXPECT_EQ(verdict(capped(cap), "[null]"), "passes");
    EXPECT_EQ(verdict(capped(cap), "[[[1,0],[2,0],[3,0]]]"), "passes");
  }
  EXPECT_TRUE(verdict(capped(R"({"cap": 32})"), "[null]").starts_with("path.find.cap:"));
}

TEST(DistancesJudge, TakesARefusalOnlyWhereADistanceDoesNotFit) {
  const auto passes = [](int x, const Value& bits, const Value& answer) {
    Case test{.module = "path",
              .given = object({{"w", 32769}, {"h", 1}, {"cells", std::vector<int>(32769)}, {"solid", list()}})};
    test.add("distances", {x, 0, Value(), bits}).judge = judge_named("distances");
    return !testing::fault_in(test, {answer});
  };
  std::vector<int> steps(32769);
  std::iota(steps.begin(), steps.end(), 0);
  EXPECT_TRUE(passes(0, {}, steps) && passes(0, {}, any_refusal()) && passes(0, 16, any_refusal()));
  EXPECT_FALSE(passes(0, 32, any_refusal()) || passes(1, {}, any_refusal()));
  for (const int last : {-32768, -1, 32767}) {
    steps.back() = last;
    EXPECT_FALSE(passes(0, {}, steps)) << last;
  }
}

// The links, and then route("a", "d").
Case route_over(const char* links) {
  Case test{.id = "path/test", .module = "path"};
  const Value all = parse_json(links);
  for (const Value& link : all.items()) test.add("link").args = link;
  test.add("route", {"a", "d"}).judge = judge_named("route");
  return test;
}

std::string route_verdict(const char* links, const char* route) {
  const Case test = route_over(links);
  std::vector<Value> results(test.steps.size());
  results.back() = parse_json(route);
  const auto fault = testing::fault_in(test, results);
  return !fault ? "passes" : fault->rules.empty() ? "differs" : fault->rules[0];
}

TEST(RouteJudge, TakesEachRouteThatTiesByRoundingAndNoOther) {
  const char* const links = R"([["a","b",0.1,0], ["b","c",0.2,1], ["a","c",0.3,2], ["c","d",1,3], ["d","c",1,4],
                                ["a","d",1.31,5], ["d","b",0,6,true]])";
  const std::map<const char*, const char*> verdicts{
      {R"({"cost": 1.3, "places": ["a","b","c","d"], "legs": [0,1,3]})", "passes"},
      {R"({"cost": 1.3, "places": ["a","c","d"], "legs": [2,3]})", "passes"},
      {"null", "path.route.none"},
      {R"({"cost": 0, "places": [], "legs": []})", "path.route.cheapest"},
      {R"({"cost": 0.3, "places": ["a","c"], "legs": [2]})", "path.route.cheapest"},
      {R"({"cost": 1.3, "places": ["a","b","a","c","d"], "legs": [0,0,2,3]})", "path.route.cheapest"},
      {R"({"cost": 1.31, "places": ["a","d"], "legs": [5]})", "path.route.cheapest"},
      {R"({"cost": 0.1, "places": ["a","b","d"], "legs": [0,6]})", "path.link.ways"},
      {R"({"cost": 1.3, "places": ["a","c","d"], "legs": [2]})", "path.route.legs"},
      {R"({"cost": 1.3, "places": ["a","c","d"], "legs": [2,3,3]})", "path.route.legs"},
      {R"({"cost": 1.2999999999999998, "places": ["a","c","d"], "legs": [2,3]})", "path.route.cost"},
      {R"({"cost": 1.3, "places": ["a","c","d"], "legs": [2,4]})", "path.route.tie"}};
  for (const auto& [route, rule] : verdicts) EXPECT_EQ(route_verdict(links, route), rule) << route;
}

TEST(RouteJudge, HoldsAnExactTieToTheRule) {
  const char* const links = R"([["a","x",0], ["a","b",0.5], ["b","d",1.5], ["a","d",2], ["b","y",0.1]])";
  EXPECT_FALSE(hangs_on_rounding(route_over(links), 5));
  EXPECT_EQ(route_verdict(links, R"({"cost": 2, "places": ["a","b","d"], "legs": []})"), "passes");
  EXPECT_EQ(route_verdict(links, R"({"cost": 2, "places": ["a","d"], "legs": []})"), "differs");
}

TEST(RouteJudge, TakesTheRouteThatIsReallyCheaperBehindAHugeCost) {
  const char* const links = R"([["a","b",3], ["b","c",4], ["a","c",1], ["c","d",1e20]])";
  EXPECT_EQ(route_verdict(links, R"({"cost": 1e20, "places": ["a","c","d"], "legs": []})"), "passes");
  EXPECT_EQ(route_verdict(links, R"({"cost": 1e20, "places": ["a","b","c","d"], "legs": []})"), "passes");
}

TEST(PathSketch, DrawsTheWalkBesideACheapestOne) {
  const auto drawn = sketch(round_the_wall(), {}, parse_json("[[0,2],[1,2],[2,1]]")).value();
  EXPECT_EQ(drawn.rows, (std::vector<std::string>{"ooo.", "S#G.", "**.."}));
  EXPECT_EQ(sketch(round_the_wall(), {}, parse_json("[[1,1],[2,1]]")).value().rows[1], "SXG.");
}

TEST(PathSketch, ShowsTheFaultyPartOfALargeMap) {
  Case test{.given = object({{"w", 300}, {"h", 1}, {"cells", std::vector<int>(300)}, {"solid", list()}})};
  test.add("distances", {0, 0});
  Value got = std::vector<int>(300);
  const Finding finding{.want = got};
  const auto drawn = sketch(test, finding, got.set(200, 1)).value();
  EXPECT_LT(drawn.rows.at(0).size(), 80);
  EXPECT_EQ(drawn.rows[0].at(200 - drawn.x0), 'X');
}

}  // namespace
}  // namespace tycho::conformance::path
