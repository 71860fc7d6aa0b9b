#include <gtest/gtest.h>

#include "conformance/modules/path/terrain.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance::path {
namespace {

// . . . .
// . # . .
// . . . .
Case round_the_wall(const char* args = "[0, 1, 2, 1]", const char* more_given = "{}") {
  Case test{.id = "path/test", .module = "path"};
  test.given = parse_json(R"({"w": 4, "h": 3, "cells": [0,0,0,0, 0,1,0,0, 0,0,0,0], "solid": [0, 1]})");
  const Value more = parse_json(more_given);
  for (const Member& member : more.members()) test.given.set(member.key, member.value);
  Step& step = test.add("find");
  step.args = parse_json(args);
  step.judge = findable(test.given, step.args).judge();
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
TEST(PathJudge, LeavesOpenOnlyTheCapsThatHangOnATie) {
  EXPECT_TRUE(round_the_wall("[2, 0, 3, 2]", R"({"cap": 2})").steps[0].judge.is_null());
  const Case tied = round_the_wall("[2, 0, 3, 2]", R"({"cap": 3})");
  EXPECT_EQ(verdict(tied, "[null]"), "passes");
  EXPECT_EQ(verdict(tied, "[[[2,1],[3,2]]]"), "passes");
  EXPECT_NE(verdict(tied, "[[[2,1]]]"), "passes");
  EXPECT_TRUE(verdict(round_the_wall("[2, 0, 3, 2]", R"({"cap": 4})"), "[null]").starts_with("path.find.cap"));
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
