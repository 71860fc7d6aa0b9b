#include "conformance/modules/move/judges.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "conformance/modules/move/generators.hpp"
#include "conformance/modules/move/plain_step.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// With the judges and wants that `record` would write from the reference.
Case recorded(Case test) {
  const std::vector<Value> results = testing::reference_results(test);
  for (std::size_t step = 0; step < results.size(); ++step) {
    test.steps[step].judge = move_judge_for(test, step, results);
    if (test.steps[step].judge.is_null()) test.steps[step].want = results[step];
  }
  return test;
}

// The second of its three steps would pass a thin floor.
Case long_fall(Level level = Level::must) {
  Case test{.id = "move/test", .module = "move", .level = level};
  test.given = parse_json(R"({"space": [{"boxes": [{"x0": -50, "y0": 5, "x1": 50, "y1": 6}]}]})");
  test.given.set("body", body_at(0, 0).set("vy", 400)).set("numbers", usual_numbers());
  for (const double dt : {0.001, 0.1, 0.01}) test.add("step", {still_controls(false), dt});
  return recorded(test);
}

// The results of a subject that ends the second step as `mend` makes of the plain one.
std::vector<Value> results_with(const Case& test, Value (*mend)(Value plain)) {
  std::vector<Value> results{plain_step(test, 0, test.given["body"]).result};
  results.push_back(mend(plain_step(test, 1, results[0]).result));
  results.push_back(plain_step(test, 2, results[1]).result);
  return results;
}

Value unmended(Value plain) { return plain; }
Value bounced(Value plain) { return plain.set("y", 4).set("vy", -50); }

TEST(PlatformJudge, LeavesOpenAMendedStepAndNoEarlierOne) {
  const Case test = long_fall();
  EXPECT_TRUE(test.steps[0].want);
  EXPECT_FALSE(testing::fault_in(test, testing::reference_results(test)));
  EXPECT_FALSE(testing::fault_in(test, results_with(test, unmended)));
  EXPECT_FALSE(testing::fault_in(test, results_with(test, bounced)));
  EXPECT_EQ(testing::fault_in(long_fall(Level::lockstep), results_with(test, unmended)).value().step, 1);
}

TEST(PlatformJudge, HoldsALaterStepToTheBitFromTheSubjectsOwnBody) {
  const Case test = long_fall();
  std::vector<Value> results = results_with(test, bounced);
  const Value right = results[2];
  results[2].set("y", std::nextafter(right.number("y"), 0));
  EXPECT_EQ(testing::fault_in(test, results).value().want, right);
  results[2] = testing::reference_results(test)[2];
  EXPECT_EQ(testing::fault_in(test, results).value().step, 2);
}

TEST(PlatformJudge, BeginsAgainFromAStepsOwnGiven) {
  Case test = long_fall();
  test.add("step", {still_controls(false), 0.1}).given = Value(test.given).set("space", list());
  EXPECT_EQ(move_judge_for(test, 3, testing::reference_results(test)), Value());
}

TEST(PlatformJudge, TakesNoRefusalForAMend) {
  const Case test = long_fall();
  std::vector<Value> results = testing::reference_results(test);
  results[1] = object({{"$error", "stuck"}});
  EXPECT_EQ(testing::fault_in(test, results).value().step, 1);
}

Value place(double x, double y) { return object({{"x", x}, {"y", y}}); }

// A slide has room for that share of the move, and the one turn leads back to the start.
Case slide_of(double share, const char* options) {
  Case test{.id = "move/test", .module = "move"};
  test.given = object({{"space", list({object({{"bounds", list({-9, share})}})})}, {"body", place(0, 0)}});
  test.add("topdown", {1, 0, 0, parse_json(options).set("bisect", 60).set("reach", 0)});
  test.add("topdown", {0, 1, 0});
  return recorded(test);
}

TEST(TopdownJudge, TakesEitherSideOfTheDefaultRoundAndWhatFollowsFromIt) {
  const Case test = slide_of(0.3, "{}");
  EXPECT_FALSE(testing::fault_in(test, {place(0, 0), place(0, 1)}));
  EXPECT_FALSE(testing::fault_in(test, {place(0.3, 0), place(0.3, 1)}));
  EXPECT_EQ(testing::fault_in(test, {place(0.3, 0), place(0, 1)}).value().step, 1);
  EXPECT_EQ(testing::fault_in(test, {place(0.1, 0), place(0.1, 1)}).value().step, 0);
}

TEST(TopdownJudge, IsNotUsedWhereTheAnswerIsFixed) {
  EXPECT_EQ(slide_of(std::nextafter(0.3, 0), "{}").steps[0].want, place(0, 0));
  EXPECT_EQ(slide_of(1.0 / 3, "{}").steps[0].want, place(1.0 / 3, 0));
  EXPECT_EQ(slide_of(0.3, R"({"round": 0.32})").steps[0].want, place(0, 0));
}

TEST(TopdownJudge, ForgivesOnlyTheLastBitsOfAnUnlistedAngle) {
  Case test{.id = "move/test", .module = "move"};
  test.given = object({{"space", parse_json(R"([{"bounds": [-9, 0]}])")}, {"body", place(0, 0)}});
  test.add("topdown", {1, 0, 0, parse_json(R"({"turns": [3], "reach": 1})")});
  test = recorded(test);
  EXPECT_FALSE(testing::fault_in(test, {place(std::nextafter(std::cos(3), 0), std::sin(3))}));
  EXPECT_TRUE(testing::fault_in(test, {place(std::cos(3) + 1e-12, std::sin(3))}));
}

}  // namespace
}  // namespace tycho::conformance
