#include "tycho/common/random.hpp"

#include <gtest/gtest.h>

#include "tycho/common/refusal.hpp"

namespace tycho {
namespace {

using Outputs = std::vector<std::uint32_t>;

Outputs state_and_outputs(Random random) {
  return {random.state(), random.next(), random.next(), random.next(), random.next()};
}

TEST(Random, GivesTheSpecsVectors) {
  EXPECT_EQ(state_and_outputs(Random(0)), (Outputs{0, 2577202585, 1878302401, 4197144936, 526786877}));
  EXPECT_EQ(state_and_outputs(Random(1)), (Outputs{1617762472, 1839938878, 2074865147, 67104896, 3924474797}));
  EXPECT_EQ(state_and_outputs(Random(4294967295)), (Outputs{24378147, 3241246831, 3528529173, 428874155, 3184015927}));
  EXPECT_EQ(state_and_outputs(Random(1, {0})), (Outputs{1839938878, 599966667, 1106233848, 2380274607, 2964833565}));
  EXPECT_EQ(state_and_outputs(Random(1, {2, -3})), (Outputs{481009074, 4220212635, 780875121, 662742570, 4127484727}));
  EXPECT_EQ(state_and_outputs(Random(1, {-3, 2})), (Outputs{868110335, 3024506148, 1385832621, 456432519, 4257083090}));
}

TEST(Random, BelowPassesOverOutputsThatWouldFavourLowAnswers) {
  Random random(1);
  for (const int want : {339938878, 574865147, 67104896, 683257111}) EXPECT_EQ(random.below(1500000000), want);
}

TEST(Random, BetweenIncludesBothEnds) {
  Random random(1);
  for (const int want : {1, 0, -1, 0, -1, 0, -1, -1}) EXPECT_EQ(random.between(-2, 2), want);
  std::set<int> seen;
  for (int draw = 0; draw < 200; ++draw) seen.insert(random.between(-2, 2));
  EXPECT_EQ(seen, (std::set<int>{-2, -1, 0, 1, 2}));
}

TEST(Random, RefusesAnEmptyChoiceAndDrawsNothing) {
  Random random(1);
  EXPECT_THROW(random.below(0), Refusal);
  EXPECT_THROW(random.between(3, 2), Refusal);
  EXPECT_EQ(random, Random(1));
}

TEST(Random, FractionIsExact) { EXPECT_EQ(Random(1).fraction(), 0.4283941532485187); }

TEST(Random, ShufflesFromTheEnd) {
  std::vector<int> items{0, 1, 2, 3, 4, 5, 6, 7};
  Random(1).shuffle(items);
  EXPECT_EQ(items, (std::vector<int>{4, 0, 1, 3, 7, 2, 5, 6}));
}

TEST(Random, GoesOnFromASavedState) {
  Random random(7);
  random.next();
  EXPECT_EQ(state_and_outputs(Random::from_state(random.state())), state_and_outputs(random));
}

}  // namespace
}  // namespace tycho
