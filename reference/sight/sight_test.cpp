// The cases pin the rules. These tests hold what is the reference's own: its limits.
#include <gtest/gtest.h>

#include <climits>
#include <cmath>

#include "tycho/common/refusal.hpp"
#include "tycho/common/wall_map.hpp"
#include "tycho/sight/shapes.hpp"
#include "tycho/sight/view.hpp"

namespace tycho::sight {
namespace {

TEST(SightLimits, TheLargestOutlineIsStillTheMidpointCircle) {
  const std::vector<Tile> tiles = circle({max_coordinate, -max_coordinate}, max_outline_radius);
  double worst = 0;
  for (const Tile tile : tiles) {
    worst =
        std::max(worst, std::abs(std::hypot(tile.x - max_coordinate, tile.y + max_coordinate) - max_outline_radius));
  }
  EXPECT_LT(worst, 0.5);
  EXPECT_NEAR(tiles.size(), 4 * std::sqrt(2) * max_outline_radius, 4);
}

TEST(SightLimits, TheLargestRadiusSeesItsWholeLength) {
  const WallMap corridor(600, 1, std::vector<std::uint8_t>(600));
  EXPECT_EQ(visible(corridor, {0, 0}, max_filled_radius).back(), (Tile{max_filled_radius, 1}));
}

TEST(SightLimits, TheLongestLineArrives) {
  const std::vector<Tile> tiles = line({0, 0}, {max_line_steps, 1 - max_line_steps});
  EXPECT_EQ(tiles.size(), max_line_steps + 1);
  EXPECT_EQ(tiles.back(), (Tile{max_line_steps, 1 - max_line_steps}));
}

TEST(SightLimits, WhatIsPastThemIsRefused) {
  EXPECT_THROW(circle({0, 0}, max_outline_radius + 1), Refusal);
  EXPECT_THROW(filled_circle({0, 0}, max_filled_radius + 1), Refusal);
  EXPECT_THROW(visible(WallMap{}, {0, 0}, INT_MAX), Refusal);
  EXPECT_THROW(visible(WallMap{}, {INT_MIN, 0}, 1), Refusal);
  EXPECT_THROW(circle({0, max_coordinate + 1}, 1), Refusal);
  EXPECT_THROW(line({0, 0}, {0, -max_line_steps - 1}), Refusal);
  EXPECT_THROW(line({INT_MIN, 0}, {INT_MAX, 0}), Refusal);
  EXPECT_THROW(WallMap(65536, 65536, {}), Refusal);
  EXPECT_THROW(WallMap(-1, -1, {0}), Refusal);
}

}  // namespace
}  // namespace tycho::sight
