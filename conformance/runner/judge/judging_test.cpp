#include "conformance/runner/judge/judging.hpp"

#include <gtest/gtest.h>

#include "conformance/runner/coverage.hpp"
#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

std::string difference(const char* want, const char* got) {
  return joined(differences(parse_json(want), parse_json(got), {}), "\n");
}

TEST(Compare, SpellingOfANumberAndKeyOrderAreFree) {
  EXPECT_EQ(difference(R"({"a": 1, "b": [0]})", R"({"b": [-0.0], "a": 1.0})"), "");
}

TEST(Compare, EverythingElseCounts) {
  for (const auto& [want, got] : {std::pair{"1", "true"},
                                  {"0", "null"},
                                  {"1", "\"1\""},
                                  {"[]", "{}"},
                                  {"[1]", "[1, 1]"},
                                  {"{}", R"({"a": null})"},
                                  {R"({"a": null})", "{}"},
                                  {R"({"$error": true})", "null"},
                                  {"null", R"({"$error": "x"})"},
                                  {"0.3", "0.30000000000000004"}})
    EXPECT_NE(difference(want, got), "") << want << " and " << got;
}

TEST(Compare, ShowsThePathIntoTheValue) {
  EXPECT_EQ(difference(R"([{"x1": 41, "y1": 10}])", R"([{"x1": 40, "y1": 10}])"), "[0].x1 want 41, got 40");
}

TEST(Judging, AtMostBoundsEachNamedCount) {
  const Suite suite{.modules = {{.name = "m", .declared = {.ops = {{"count"}}}}}};
  Case test{.module = "m"};
  test.add("count").judge = parse_json(R"({"atMost": {"draws": 5}})");
  const auto faults_in = [&](const char* got) { return judge_results(suite, test, {parse_json(got)}).faults.size(); };
  EXPECT_EQ(faults_in(R"({"draws": 5, "quads": 99})"), 0U);
  for (const char* got : {R"({"draws": 6})", R"({"draws": -1})", R"({"draws": "1"})", "{}", "3"})
    EXPECT_EQ(faults_in(got), 1U) << got;
}

TEST(Judging, WrongStepBeforeAnUnsupportedOneFailsAndOneAfterItIsNotJudged) {
  Case test{.module = "grid"};
  test.add("get").want = 1;
  test.add("get").want = 2;
  const Value missing = object({{"$unsupported", "no"}});
  EXPECT_TRUE(judge_results(shipped_suite(), test, {7, missing}).faults.size() == 1);
  const Judgement later = judge_results(shipped_suite(), test, {missing, 7});
  EXPECT_TRUE(later.faults.empty());
  EXPECT_EQ(later.unsupported, 0U);
}

TEST(Coverage, NamesEachKindOfGap) {
  const Suite suite{
      .modules = {{.name = "m", .declared = {.ops = {{"used", {}, {{Shape::Kind::tuple}}}, {"idle", {}}}}}},
      .rules = {{.id = "m.whole", .page = "p", .example = "e"}, {.id = "m.bare", .page = "p"}}};
  Case test{.id = "c", .module = "m", .rules = {"m.whole", "m.ghost"}};
  test.add("used");
  const std::string gaps = joined(coverage_gaps(suite, {test}, {{"m.whole", "a.cpp:1"}, {"m.typo", "a.cpp:2"}}), "\n");
  for (const char* gap : {"case c: unknown rule \"m.ghost\"", "a.cpp:2: unknown rule", "m.bare (p) has no example",
                          "m.bare (p) has no case", "m.bare (p) is not cited", "op m idle is in no case",
                          "op m idle names no rule", "case c, step 1: it has not been recorded"})
    EXPECT_NE(gaps.find(gap), std::string::npos) << gap << " is not in:\n" << gaps;
  EXPECT_EQ(gaps.find("rule m.whole"), std::string::npos);
}

}  // namespace
}  // namespace tycho::conformance
