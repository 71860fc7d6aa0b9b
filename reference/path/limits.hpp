#pragma once

#include <cstdint>

#include "tycho/common/geometry.hpp"

namespace tycho::path {

using tycho::Tile;

inline constexpr std::int64_t max_tiles = 1 << 25;

// A map may be 0 × 0. A negative side, or more than `max_tiles`, is refused.
Size checked(Size size);

// Refuses a map whose size is not the one searched.
void require_size(Size map, Size searched);

}  // namespace tycho::path
