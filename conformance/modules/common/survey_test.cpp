#include "conformance/modules/common/survey.hpp"

#include <gtest/gtest.h>

#include "conformance/modules/common/independence.hpp"

namespace tycho::conformance::chance {
namespace {

// The first line of the objection, or "accepted".
std::string verdict(const Survey& survey) {
  Case test;
  test.steps.resize(1);
  const std::vector<Value> results(1);
  Trial trial(test, results);
  try {
    survey.judge(trial, 0);
  } catch (const Objection& objection) {
    return objection.finding.lines.at(0);
  }
  return "accepted";
}

TEST(Survey, HoldsACountToTheMeanOfItsOdds) {
  const auto with_heads = [](std::size_t heads) {
    Survey survey;
    survey.count("rule", "tosses are heads").add(exactly(0.25), 0, 500);
    survey.count("rule", "tosses are heads").add(exactly(0.75), heads, 500);
    return verdict(survey);
  };
  EXPECT_EQ(with_heads(382), "accepted");
  EXPECT_EQ(with_heads(381), "381 of 1000 tosses are heads");
}

TEST(Survey, NamesTheLeastLikelyCount) {
  Survey survey;
  survey.count("rule", "are odd").add(exactly(0.5), 300, 1000);
  survey.count("rule", "are as before").add(at_most(0.5), 1000, 1000);
  survey.count("rule", "are small").add(at_least(0.5), 300, 1000);
  EXPECT_EQ(verdict(survey), "1000 of 1000 are as before");
}

TEST(Survey, AllowsARepeatByAccidentButNotAHabit) {
  Survey survey;
  for (int thing = 0; thing < 1000; ++thing) survey.count_repeats("rule", "seeds", thing, thing);
  survey.count_repeats("rule", "seeds", 7, 1000);
  EXPECT_EQ(verdict(survey), "accepted");
  for (int thing = 0; thing < 3; ++thing) survey.count_repeats("rule", "seeds", thing, 1001 + thing);
  EXPECT_EQ(verdict(survey), "4 of 1004 seeds repeat an earlier one: step 1001 repeats step 8");
}

TEST(Survey, NamesTheOneBitThatChanged) {
  EXPECT_EQ(seed_change(5, 0x80000005), "bit 31 of the seed");
  EXPECT_EQ(seed_change(3, 4), "the seed");
}

TEST(Independence, RejectsTwoChoicesAlongEitherDiagonal) {
  const auto with_y = [](int group, int (*y_of)(int)) {
    Survey survey;
    Independence test(survey, "rule", "sites");
    for (int x = 0; x < 200; ++x) test.add({{"x", x, 0}, {"y", y_of(x), group}});
    return verdict(survey);
  };
  EXPECT_EQ(with_y(1, [](int x) { return x; }), "100 of 100 pairs of sites are in the same order by x as by y");
  EXPECT_EQ(with_y(1, [](int x) { return -x; }), "0 of 100 pairs of sites are in the same order by x as by y");
  EXPECT_EQ(with_y(1, [](int x) { return x % 4 == 1 || x % 4 == 2 ? 1 : 0; }), "accepted");
  EXPECT_EQ(with_y(1, [](int) { return 7; }), "accepted");
  EXPECT_EQ(with_y(0, [](int x) { return x; }), "accepted");
}

}  // namespace
}  // namespace tycho::conformance::chance
