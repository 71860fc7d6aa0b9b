#include "conformance/modules/game/gormlaks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tycho::conformance::tiles {
namespace {

std::string goal_text(const std::optional<Tile>& goal) { return goal ? goal->text() : "null"; }

std::vector<Tile> furthest_barriers(const Model& model, Tile eye, const Tiles& seen) {
  std::vector<Tile> furthest;
  for (const Tile tile : seen) {
    if (!model.barriers.wall(tile)) continue;
    if (!furthest.empty() && tile.squared_distance(eye) > furthest[0].squared_distance(eye)) furthest.clear();
    if (furthest.empty() || tile.squared_distance(eye) == furthest[0].squared_distance(eye)) furthest.push_back(tile);
  }
  return furthest;
}

std::optional<Tie> tie_among(bool of_goal, const Gormlak& gormlak, const std::vector<Tile>& options, Tile taken) {
  if (options.size() < 2) return {};
  return Tie{of_goal, gormlak, options, static_cast<std::size_t>(std::ranges::find(options, taken) - options.begin())};
}

}  // namespace

std::optional<Tie> require_lawful_move(Bench bench, const Model& model, const Gormlak& gormlak, const Gormlak& moved) {
  const auto fail = [&](const char* rule, const std::string& why) {
    bench.fail(rule,
               fmt::format("gormlak {} went from {} to {}, its goal from {} to {}:\n{}", gormlak.id, gormlak.at.text(),
                           moved.at.text(), goal_text(gormlak.goal), goal_text(moved.goal), why));
  };
  std::vector<Tile> free = gormlak.at.neighbours();
  std::erase_if(free, [&](Tile tile) { return !model.is_free(tile); });
  if (free.empty() ? moved.at != gormlak.at : std::ranges::count(free, moved.at) == 0) {
    fail("game.gormlak.never-sticks",
         fmt::format("it has {} free tiles beside it, and must step to one if it can", free.size()));
  }
  const auto is_nearer = [&](Tile step, Tile target) {
    return step.squared_distance(target) < gormlak.at.squared_distance(target);
  };
  const auto can_near = [&](Tile target) {
    return std::ranges::any_of(free, [&](Tile step) { return is_nearer(step, target); });
  };

  const Tiles seen = model.seen_by(gormlak.at);
  bench.trial.reached("a gormlak is boxed in", free.empty());
  if (seen.contains(model.at)) {
    bench.trial.reached("a gormlak chases");
    const std::string why = "it sees the character at " + model.at.text();
    if (moved.goal) fail("game.gormlak.chase", why + ", so it has no goal");
    if (can_near(model.at) && !is_nearer(moved.at, model.at))
      fail("game.gormlak.chase", why + ", and could have stepped nearer");
    return {};
  }

  std::optional<Tie> tie;
  if (gormlak.goal && (free.empty() || can_near(*gormlak.goal))) {
    bench.trial.reached("a gormlak keeps its goal", !free.empty());
    if (moved.goal != gormlak.goal)
      fail("game.gormlak.goal", "it does not see the character, and had no reason to change its goal");
  } else if (moved.goal || !free.empty()) {  // [game.gormlak.boxed-in] Otherwise it has put off its choice.
    bench.trial.reached("a gormlak picks a goal");
    const std::vector<Tile> furthest = furthest_barriers(model, gormlak.at, seen);
    if (moved.goal ? std::ranges::count(furthest, *moved.goal) == 0 : !furthest.empty()) {
      fail(free.empty() ? "game.gormlak.boxed-in" : "game.gormlak.goal",
           furthest.empty()
               ? "it sees neither the character nor a barrier"
               : "it does not see the character, and a furthest barrier that it sees is " + furthest[0].text());
    }
    tie = moved.goal ? tie_among(true, gormlak, furthest, *moved.goal) : tie_among(false, gormlak, free, moved.at);
  }
  if (moved.goal && can_near(*moved.goal) && !is_nearer(moved.at, *moved.goal))
    fail("game.gormlak.wander", "it could have stepped nearer its goal");
  return tie;
}

}  // namespace tycho::conformance::tiles
