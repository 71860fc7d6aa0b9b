#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace tycho {

// The generator behind everything seeded (spec/random.md). It needs only 32-bit arithmetic, so any language has it.
class Random {
 public:
  // Each list of keys gives its own stream, so a thing can be computed from a seed and its position alone.
  explicit Random(std::uint32_t seed, std::initializer_list<std::int32_t> keys = {});
  Random(std::uint32_t seed, const std::vector<std::int32_t>& keys);
  static Random from_state(std::uint32_t state);

  std::uint32_t state() const { return state_; }
  std::uint32_t next();
  // 0 to count − 1, evenly. A count under 1 is refused.
  int below(int count);
  // Both ends included. A range that is empty, or has more than 2³¹ − 1 numbers, is refused.
  int between(int low, int high);
  // From 0 up to, not including, 1.
  double fraction();

  // [random.shuffle]
  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last)
      std::swap(items[last], items[below(last + 1)]);
  }

  bool operator==(const Random&) const = default;

 private:
  std::uint32_t state_;
};

}  // namespace tycho
