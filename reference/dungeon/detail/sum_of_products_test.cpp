#include "tycho/dungeon/detail/sum_of_products.hpp"

#include <gtest/gtest.h>

namespace tycho::dungeon {
namespace {

// (n + k)(n − k) − n² + k² is 0, so the sum is its last term, however large the others are.
TEST(SumOfProducts, HugeTermsCancelExactly) {
  constexpr std::int64_t one = 1, most = one << 61;
  for (const std::int64_t n : {0 * one, one << 31, (one << 31) - 1, most / 3, most / 2, most - 1, 1 - most}) {
    for (const std::int64_t k : {one, (most - std::abs(n)) / 7, most - std::abs(n)}) {
      for (const std::int64_t last : {0 * one, one, -one, one << 31, -(one << 31), most, -most}) {
        SumOfProducts sum;
        sum.add(n + k, n - k);
        sum.add(-n, n);
        sum.add(k, k);
        sum.add(last, last == most ? most : 1);
        EXPECT_EQ(sum.is_zero(), last == 0) << n << ' ' << k << ' ' << last;
        EXPECT_EQ(sum.is_negative(), last < 0) << n << ' ' << k << ' ' << last;
      }
    }
  }
}

}  // namespace
}  // namespace tycho::dungeon
