#include <gtest/gtest.h>

#include "conformance/testing/support.hpp"
#include "tycho/protocol/mix.hpp"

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
  EXPECT_EQ(verdict(steps, "[false, false]"), "rejected");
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

// The verdict on rings 1 to 20 under the seeds 1 and 2, where a hash of the three keys says what is linked.
std::string chance_verdict(std::uint32_t (*hash)(int seed, int latitude, int longitude)) {
  Value steps, results;
  for (const int seed : {1, 2}) {
    for (int latitude = 1; latitude <= 20; ++latitude) {
      Value ring = list();
      for (int longitude = -180; longitude < 180; ++longitude) {
        if (hash(seed, latitude, longitude) % 5 == 0) ring.push(longitude);
      }
      steps.push(list({"cores", latitude, seed}));
      results.push(ring);
    }
  }
  return verdict(to_json(steps).c_str(), to_json(results).c_str(), R"({"coreChance": {}})");
}

TEST(DistrictJudge, RejectsLinksThatMakeAPattern) {
  using protocol::mix;
  const std::string pattern = "district.core.independent", seeded = "district.core.seeded";
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return mix(seed, 0, x, y); }), "accepted");
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return mix(seed, 0, std::abs(x), y); }), pattern);
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return mix(seed, 0, x % 64, y); }), pattern);
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return mix(seed, 0, x + 31 * y, 0); }), pattern);
  EXPECT_EQ(chance_verdict([](int, int y, int x) { return mix(0, 0, x, y); }), seeded);
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return mix(0, 0, x ^ seed, y); }), seeded);
  EXPECT_EQ(chance_verdict([](int seed, int y, int x) { return y == 7 ? 1 : mix(seed, 0, x, y); }),
            "district.core.chance");
}

}  // namespace
}  // namespace tycho::conformance
