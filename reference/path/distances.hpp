#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tycho/common/map_view.hpp"
#include "tycho/path/limits.hpp"

namespace tycho::path {

inline constexpr int unreached = -1;

// The steps from `start` to each tile, in four directions. A 16-bit result is refused if a distance does not fit, and
// `out` is then left as it was.
void distances(const MapView& map, Tile start, std::span<std::int32_t> out);
void distances(const MapView& map, Tile start, std::span<std::int16_t> out);
std::vector<std::int16_t> distances(const MapView& map, Tile start);

}  // namespace tycho::path
