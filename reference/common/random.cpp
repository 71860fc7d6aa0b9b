#include "tycho/common/random.hpp"

#include <climits>
#include <span>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho {
namespace {

constexpr std::uint32_t stride = 2654435769U;
constexpr std::uint64_t output_count = std::uint64_t{1} << 32;

std::uint32_t scramble(std::uint32_t h) {
  h ^= h >> 15;
  h *= 2246822519U;
  h ^= h >> 13;
  h *= 3266489917U;
  return h ^ (h >> 16);
}

// [random.seed]
std::uint32_t first_state(std::uint32_t seed, std::span<const std::int32_t> keys) {
  std::uint32_t state = scramble(seed);
  for (const std::int32_t key : keys) state = scramble(state + stride + static_cast<std::uint32_t>(key));
  return state;
}

}  // namespace

Random::Random(std::uint32_t seed, std::initializer_list<std::int32_t> keys) : state_(first_state(seed, keys)) {}
Random::Random(std::uint32_t seed, const std::vector<std::int32_t>& keys) : state_(first_state(seed, keys)) {}

Random Random::from_state(std::uint32_t state) {
  Random random(0);
  random.state_ = state;
  return random;
}

// [random.next]
std::uint32_t Random::next() {
  state_ += stride;
  return scramble(state_);
}

// [random.below] Outputs past the last whole multiple of the count would favour the low answers.
int Random::below(int count) {
  if (count < 1) throw Refusal("a random choice needs at least 1 option, not " + std::to_string(count));
  const std::uint64_t usable = output_count - output_count % count;
  std::uint32_t output = next();
  while (output >= usable) output = next();
  return static_cast<int>(output % count);
}

int Random::between(int low, int high) {
  const std::int64_t count = std::int64_t{high} - low + 1;
  if (count < 1 || count > INT_MAX) {
    throw Refusal("a random choice needs from 1 to 2³¹ − 1 options, not " + std::to_string(count));
  }
  return low + below(static_cast<int>(count));
}

// [random.fraction]
double Random::fraction() { return next() / static_cast<double>(output_count); }

}  // namespace tycho
