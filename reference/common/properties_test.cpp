#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <climits>
#include <memory>

#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho {
namespace {

// Newton's method modulo 2³²: each round doubles the bits that are right.
std::uint32_t inverse_of(std::uint32_t odd) {
  std::uint32_t inverse = odd;
  for (int round = 0; round < 4; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

// The generator run backwards, so that a test can choose its next output.
Random about_to_give(std::uint32_t output) {
  const auto unshift = [](std::uint32_t h, int bits) { return h ^ (h >> bits) ^ (h >> bits >> bits); };
  const std::uint32_t h = unshift(unshift(output, 16) * inverse_of(3266489917U), 13) * inverse_of(2246822519U);
  return Random::from_state(unshift(h, 15) - 2654435769U);
}

template <typename Number>
Number any_of_all() {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<Number>());
}

RC_GTEST_PROP(RandomProperty, EveryOutputHasAStateThatGivesIt, ()) {  // [random.next] [random.fraction]
  const auto output = any_of_all<std::uint32_t>();
  RC_ASSERT(about_to_give(output).next() == output);
  RC_ASSERT(about_to_give(output).fraction() * 0x1p32 == static_cast<double>(output));
}

RC_GTEST_PROP(RandomProperty, BelowPassesOverExactlyTheLastShortRun, ()) {  // [random.below]
  const int count = *rc::gen::inRange(1, INT_MAX);
  const std::int64_t last_run = std::int64_t{UINT32_MAX} / count * count;
  const auto output = static_cast<std::uint32_t>(last_run + *rc::gen::inRange(-2, 2));
  const bool run_is_whole = std::int64_t{output} / count * count + count - 1 <= UINT32_MAX;

  Random random = about_to_give(output), one_draw_on = random;
  one_draw_on.next();
  const int answer = random.below(count);
  RC_ASSERT((random == one_draw_on) == run_is_whole);
  RC_ASSERT(answer == (run_is_whole ? static_cast<int>(output % count) : one_draw_on.below(count)));
}

RC_GTEST_PROP(RandomProperty, BetweenStaysInAnyRangeOrRefusesIt, ()) {  // [random.below]
  const int low = any_of_all<int>(), high = any_of_all<int>();
  Random random(any_of_all<std::uint32_t>());
  const double choices = static_cast<double>(high) - low + 1;
  if (choices < 1 || choices > INT_MAX) {
    RC_ASSERT_THROWS_AS(random.between(low, high), Refusal);
  } else {
    const int answer = random.between(low, high);
    RC_ASSERT(low <= answer && answer <= high);
  }
}

RC_GTEST_PROP(RandomProperty, UndoingAShufflesSwapsRestoresItemsThatOnlyMove,
              (std::uint32_t seed)) {  // [random.shuffle]
  const int count = *rc::gen::inRange(0, 40);
  std::vector<std::unique_ptr<int>> items(count);
  for (int item = 0; item < count; ++item) items[item] = std::make_unique<int>(item);
  Random(seed).shuffle(items);

  Random again(seed);
  std::vector<int> partners(count);
  for (int last = count - 1; last > 0; --last) partners[last] = again.below(last + 1);
  for (int last = 1; last < count; ++last) items[last].swap(items[partners[last]]);
  for (int item = 0; item < count; ++item) RC_ASSERT(*items[item] == item);
}

}  // namespace
}  // namespace tycho
