#pragma once

#include <cstdint>

namespace tycho::render::software {

// Which shortcuts drawing takes for the commonest quads. All three give the same bytes.
enum class FastPaths : std::uint8_t { none, portable, avx2 };

// The last of them that this build has and this processor runs.
FastPaths best_fast_paths();

}  // namespace tycho::render::software
