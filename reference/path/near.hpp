#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

#include "tycho/common/map_view.hpp"
#include "tycho/path/limits.hpp"

namespace tycho::path {

inline constexpr int default_range = 7;

// Says whether one may stand on a tile. It is asked only about tiles inside the map.
template <typename Function>
concept Walkable = std::predicate<const Function&, Tile>;

namespace detail {

// [path.near.order] A ring is its top row, both ends of each row between, and its bottom row.
std::optional<Tile> first_in_ring(Size size, Tile centre, std::int64_t ring, const Walkable auto& walkable) {
  const std::int64_t left = centre.x - ring, right = centre.x + ring, top = centre.y - ring, bottom = centre.y + ring;
  const auto first_in_row = [&](std::int64_t y, std::int64_t from, std::int64_t to) -> std::optional<Tile> {
    if (y < 0 || y >= size.h) return std::nullopt;  // [path.near.outside]
    for (std::int64_t x = std::max<std::int64_t>(from, 0); x <= to && x < size.w; ++x) {
      const Tile tile{static_cast<int>(x), static_cast<int>(y)};
      if (walkable(tile)) return tile;
    }
    return std::nullopt;
  };

  if (const auto tile = first_in_row(top, left, right)) return tile;
  const bool a_side_is_inside = left >= 0 || right < size.w;
  for (std::int64_t y = std::max<std::int64_t>(top + 1, 0); a_side_is_inside && y < bottom && y < size.h; ++y) {
    if (const auto tile = first_in_row(y, left, left)) return tile;
    if (const auto tile = first_in_row(y, right, right)) return tile;
  }
  return ring > 0 ? first_in_row(bottom, left, right) : std::nullopt;
}

// A map as a `Walkable`, for a search of that size.
inline auto floor_of(const MapView& map, Size size) {
  require_size(map.size(), size);
  return [&map](Tile tile) { return map.is_floor(tile); };
}

}  // namespace detail

// [path.near.rings] [path.near.range] The nearest walkable tile, by square rings. `centre` may lie outside the map.
std::optional<Tile> near(Size size, Tile centre, const Walkable auto& walkable, int range = default_range) {
  // Only rings that meet the map are visited, so no range takes longer than the map has tiles.
  const std::int64_t x = centre.x, y = centre.y, past_right = x - size.w + 1, past_bottom = y - size.h + 1;
  const std::int64_t first = std::max({std::int64_t{0}, -x, -y, past_right, past_bottom});
  const std::int64_t last = std::min<std::int64_t>(std::max(range, 0), std::max({x, y, -past_right, -past_bottom}));
  for (std::int64_t ring = first; ring <= last; ++ring) {
    if (const auto tile = detail::first_in_ring(size, centre, ring, walkable)) return tile;
  }
  return std::nullopt;
}

// The same over the floor of a `MapView`, a `WallMap` or a `grid::Grid`. Refuses a map of another size.
inline std::optional<Tile> near(Size size, Tile centre, const MapView& map, int range = default_range) {
  return near(size, centre, detail::floor_of(map, size), range);
}

}  // namespace tycho::path
