#include <gtest/gtest.h>

#include "conformance/testing/support.hpp"

namespace tycho::conformance {
namespace {

// The rule that the judge on the last step blames, or "accepted". Steps are [[op, args...], ...].
std::string verdict(const char* steps, const char* results, const char* judge = R"({"core": {}})") {
  Case test{.id = "district/test", .module = "district", .given = object({{"seed", 1}})};
  const Value calls = parse_json(steps);
  for (const Value& call : calls.items())
    test.add(call.text(0)).args = std::vector(call.items().begin() + 1, call.items().end());
  test.steps.back().judge = parse_json(judge);
  const auto fault = testing::fault_in(test, parse_json(results).items());
  return !fault ? "accepted" : fault->rules.empty() ? "rejected" : fault->rules[0];
}

TEST(DistrictJudge, AcceptsALinkOrNoneAtBothEnds) {
  const char* steps = R"([["core", 10, -180], ["core", -10, -180]])";
  EXPECT_EQ(verdict(steps, "[null, null]"), "accepted");
  EXPECT_EQ(verdict(steps, "[[-10, -180], [10, -180]]"), "accepted");
  EXPECT_EQ(verdict(steps, "[[-10, -180], null]"), "district.core.both-ways");
  EXPECT_EQ(verdict(steps, "[[-10, 180], [10, 180]]"), "district.core.opposite");
  EXPECT_EQ(verdict(steps, "[false, false]"), "district.core.opposite");
}

TEST(DistrictJudge, RejectsSelfLinksAndChangesOfMind) {
  EXPECT_EQ(verdict(R"([["core", 0, 0]])", "[[0, 0]]"), "district.core.self");
  EXPECT_EQ(verdict(R"([["cores", 0]])", "[[-180]]"), "district.core.self");
  EXPECT_EQ(verdict(R"([["cores", 0]])", "[[7]]"), "district.core.both-ways");
  EXPECT_EQ(verdict(R"([["cores", 5], ["core", 5, 7]])", "[[7], null]"), "district.core.seeded");
  EXPECT_EQ(verdict(R"([["cores", 5, 2], ["core", 5, 7]])", "[[7], null]"), "accepted");
}

TEST(DistrictJudge, RejectsARingOutOfOrderOrOffTheMap) {
  for (const char* ring : {"[[7, 7]]", "[[8, 7]]", "[[180]]", "[[-181]]"})
    EXPECT_EQ(verdict(R"([["cores", 5]])", ring), "district.core.ring") << ring;
  EXPECT_EQ(verdict(R"([["cores", 5]])", "[null]"), "rejected");
}

TEST(DistrictJudge, HoldsSharesWithinTheirBounds) {
  const char* share = R"({"coreShare": {"least": 0.005, "most": 0.01}})";
  EXPECT_EQ(verdict(R"([["cores", 5]])", "[[1]]", share), "district.core.chance");
  EXPECT_EQ(verdict(R"([["cores", 5]])", "[[1, 2]]", share), "accepted");
  EXPECT_EQ(verdict(R"([["cores", 5]])", "[[1, 2, 3, 4]]", share), "district.core.chance");
  const char* differ = R"({"coresDiffer": {"seed": 1, "least": 0.005, "most": 0.01}})";
  EXPECT_EQ(verdict(R"([["cores", 5], ["cores", 5, 2]])", "[[1], [2]]", differ), "accepted");
  EXPECT_EQ(verdict(R"([["cores", 5], ["cores", 5, 2]])", "[[1], [1]]", differ), "district.core.seeded");
}

}  // namespace
}  // namespace tycho::conformance
