#pragma once

#include <cstdint>

namespace tycho::protocol {

// The hash from which a case's chunk makers and noise are made (spec/protocol.md, "Callbacks as data").
constexpr std::uint32_t mix(std::uint32_t seed, std::uint32_t layer, std::uint32_t x, std::uint32_t y) {
  std::uint32_t h = seed + 374761393U * x + 668265263U * y + 2246822519U * layer;
  h = (h ^ h >> 15) * 2246822519U;
  h = (h ^ h >> 13) * 3266489917U;
  return h ^ h >> 16;
}

static_assert(mix(1, 2, 3, 4) == 1168956913 && mix(7, 0, -1, -2) == 4218241864, "the spec's examples");

}  // namespace tycho::protocol
