#include "tycho/common/arithmetic.hpp"

#include <gtest/gtest.h>

namespace tycho::arithmetic {
namespace {

TEST(Arithmetic, GivesTheSpecsExamples) {
  EXPECT_EQ(lerp(0.7, 0.1, 1), 0.09999999999999998);
  EXPECT_EQ(len(35, 120), 125.00000000000001);
  EXPECT_EQ(len(0, 0), 0);
  EXPECT_EQ(limit(-5, 2), -2);
  EXPECT_EQ(unit(1.5), 1);
}

TEST(Arithmetic, TheBuildDoesNotFuseAMultiplyAndAnAdd) {
  const volatile double minus_one = -1, tenth = 0.1;
  EXPECT_EQ(lerp(minus_one, 9, tenth), 0);
}

}  // namespace
}  // namespace tycho::arithmetic
