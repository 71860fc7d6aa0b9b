#include "conformance/modules/common/chance.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace tycho::conformance::chance {
namespace {

// The binomial distribution itself, summed over the counts that are rejected.
double chance_of_rejection(std::size_t trials, double probability, Counts counts) {
  const auto n = static_cast<double>(trials);
  double sum = 0;
  for (std::size_t hits = 0; hits <= trials; ++hits) {
    const auto k = static_cast<double>(hits);
    const double ways = std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
    if (!counts.holds(hits)) sum += std::exp(ways + k * std::log(probability) + (n - k) * std::log(1 - probability));
  }
  return sum;
}

TEST(Chance, FairSourceIsRejectedNoMoreOftenThanStated) {
  for (const std::size_t trials : {1, 10, 41, 100, 1000, 20000}) {
    for (const double probability : {0.001, 0.1, 0.5, 0.97})
      EXPECT_LT(chance_of_rejection(trials, probability, believable(trials, probability, probability)), false_alarm);
  }
}

TEST(Chance, GivesTheCountsOfTheSpecsExample) {
  EXPECT_EQ(believable(1000, 0.5, 0.5).fewest, 382U);
  EXPECT_EQ(believable(1000, 0.5, 0.5).most, 618U);
  EXPECT_EQ(believable(50, 0, 0).most, 0U);
  EXPECT_EQ(believable(50, 1, 1).fewest, 50U);
}

}  // namespace
}  // namespace tycho::conformance::chance
