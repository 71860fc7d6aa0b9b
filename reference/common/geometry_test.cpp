#include "tycho/common/geometry.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <vector>

#include "tycho/common/map_view.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho {
namespace {

TEST(Geometry, GoesBetweenTilesAndPx) {
  EXPECT_EQ(box_of({-1, 2}, 16), (Box{-16, 32, 0, 48}));
  EXPECT_EQ(centre_of({-1, 2}, 16), (Point{-8, 40}));
  EXPECT_EQ(tile_under({-0.5, 32}, 16), (Tile{-1, 2}));
  EXPECT_EQ(tile_under({1e300, -1e300}, 16), (Tile{INT_MAX, -INT_MAX}));
  const Rect rect = Box{1, 2, 4, 8};
  EXPECT_EQ((std::array{rect.x, rect.y, rect.w, rect.h}), (std::array{1.0, 2.0, 3.0, 6.0}));
}

TEST(MapView, ByDefaultEveryIntButZeroIsAWall) {
  for (const int value : {0, 1, 65535, 65536, -1}) {
    const MapView map({1, 1}, MapView::Reader([value](Tile) { return value; }));
    EXPECT_EQ(map.is_wall({0, 0}), value != 0) << value;
  }
}

TEST(MapView, TakesSolidValuesMarkedTilesAndTheOutsideAsWalls) {
  const std::vector<std::uint8_t> values{0, 1, 2, 0}, solid{0, 1}, avoid{0, 0, 0, 1};
  const MapView map({4, 1}, values, solid, avoid);
  std::vector<bool> walls;
  for (int x = -1; x <= 4; ++x) walls.push_back(map.is_wall({x, 0}));
  EXPECT_EQ(walls, (std::vector{true, false, true, false, true, true}));
  EXPECT_THROW(MapView({3, 1}, values), Refusal);
  EXPECT_THROW(MapView({-2, -2}, values), Refusal);
  EXPECT_THROW(MapView({4, 1}, values, solid, solid), Refusal);
}

}  // namespace
}  // namespace tycho
