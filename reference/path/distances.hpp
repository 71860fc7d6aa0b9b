#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "tycho/path/tile.hpp"

namespace tycho::path {

inline constexpr int unreached = -1;

// Where one may walk. These are views of the caller's arrays.
struct Ground {
  Extent extent;
  std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>> cells;  // In reading order.
  std::span<const std::uint8_t> solid;  // By a cell's value. A value past the end is open.
  std::span<const std::uint8_t> avoid;  // A mark a tile, or empty.
};

// The steps from `start` to each tile, four ways round. A 16-bit result is refused if a distance does not fit, and
// `out` is then left as it was.
void distances(const Ground& ground, Tile start, std::span<std::int32_t> out);
void distances(const Ground& ground, Tile start, std::span<std::int16_t> out);
std::vector<std::int16_t> distances(const Ground& ground, Tile start);

}  // namespace tycho::path
