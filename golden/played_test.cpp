#include "golden/played.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "golden/played_game.hpp"
#include "golden/scenes.hpp"

namespace tycho::golden {
namespace {

TEST(Played, TheWorldModulesStillPlayTheStoredScene) {
  EXPECT_TRUE(play() == conformance::read_text(own_folder() / played_file))
      << "move, collide or path plays it differently now. If that is meant: tycho golden update --only " << played_id;
}

TEST(Played, TheRunnerJumpsAndClimbsAndTheCrowdClosesIn) {
  const std::vector<Moment> game = play_game();
  EXPECT_TRUE(std::ranges::any_of(game, [](const Moment& moment) { return moment.runner.ladder.has_value(); }));
  const move::Body& last = game.back().runner;
  EXPECT_FALSE(last.ground);
  EXPECT_LT(last.y, 5 * tile_px);
  const auto spread = [&](const Moment& moment) {
    double sum = 0;
    for (const collide::Point wisp : moment.wisps) {
      EXPECT_NE(level_at(static_cast<int>(wisp.x) / tile_px, static_cast<int>(wisp.y) / tile_px), '#');
      sum += std::abs(wisp.x - last.x) + std::abs(wisp.y - last.y);
    }
    return sum;
  };
  EXPECT_LT(spread(game.back()), spread(game.front()) * 0.75);
}

}  // namespace
}  // namespace tycho::golden
