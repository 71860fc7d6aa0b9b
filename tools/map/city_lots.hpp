#pragma once

#include <algorithm>

#include "tycho/city/place.hpp"

// Where things lie in a block, for whatever draws one.
namespace tycho::map {

// Counted in buildings from the middle of the crossroads, x east and y south. The roads are column 0 and row 0.
struct Lot {
  int x = 0, y = 0;
};
inline constexpr int arm_lots = city::corner_offset + 1;

inline Lot lot_of(int building) {
  const int quadrant = city::quadrant_of(building), past_corner = city::offset_of(building) - city::corner_offset;
  return {(city::is_west(quadrant) ? -1 : 1) * (1 + std::max(-past_corner, 0)),
          (city::is_north(quadrant) ? -1 : 1) * (1 + std::max(past_corner, 0))};
}

// −1, 0 or 1 each way: the side of the block that faces out of town, where its station stands.
inline Lot outward(const city::City& town, int x, int y) {
  const auto side = [&](int block) { return block == 0 ? -1 : block == town.size() - 1 ? 1 : 0; };
  return {side(x), side(y)};
}

}  // namespace tycho::map
