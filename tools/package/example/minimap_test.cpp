// Holds a picture of the game to a golden. `TYCHO_UPDATE_GOLDENS=1 ctest -R Minimap` draws it anew.
#include <cstdint>
#include <vector>

#include "tycho/golden/matcher.hpp"
#include "tycho/grid/grid.hpp"

using tycho::golden::MatchesGolden;

TEST(Minimap, ShowsTheWall) {
  tycho::grid::Grid world({.w = 7, .h = 6, .layers = {{.name = "walls"}}});
  world.fill(0, {3, 0, 4, 5}, 1);
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 7; ++x) {
      const std::uint8_t grey = world.get(0, x, y) == 0 ? 200 : 40;
      rgba.insert(rgba.end(), {grey, grey, grey, 255});
    }
  }
  EXPECT_THAT(tycho::golden::from_rgba(rgba, 7, 6), MatchesGolden("minimap.png"));
}
