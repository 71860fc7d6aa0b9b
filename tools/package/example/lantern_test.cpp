// `TYCHO_UPDATE_GOLDENS=1 ctest -R Lantern` draws the golden anew.
#include "lantern.hpp"

#include "tycho/golden/matcher.hpp"
#include "tycho/render/software/renderer.hpp"

using tycho::golden::MatchesGolden;

TEST(Lantern, ShowsWhatTheHeroSeesAndRemembers) {
  Lantern game(7);
  for (int turn = 0; turn < 58; ++turn) game.play(game.hint());
  tycho::render::software::Renderer renderer({.view = Lantern::view});
  game.draw(renderer);
  EXPECT_THAT(renderer.read(tycho::render::Layer::canvas), MatchesGolden("lantern.png"));
}

TEST(Lantern, AWallStopsTheHero) {
  Lantern game(7);
  for (int turn = 0; turn < 24; ++turn) game.play({0, -1});
  const tycho::Tile stopped = game.hero();
  game.play({0, -1});
  EXPECT_FALSE(game.over());
  EXPECT_EQ(game.hero(), stopped);
}

TEST(Lantern, TheGhostCatchesAHeroWhoWaits) {
  Lantern game(7);
  for (int turn = 0; turn < 200; ++turn) game.play({});
  EXPECT_TRUE(game.caught());
}
