#include "tycho/game/brain.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "tycho/sight/view.hpp"

namespace tycho::game {
namespace {

int squared_distance(Tile a, Tile b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

// [game.gormlak.reach] Within one tile on both axes, not on either.
bool is_adjacent(Tile a, Tile b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; }

// [game.draws.step] The first of equals.
Tile nearest(const std::vector<Tile>& tiles, Tile target) {
  return std::ranges::min(tiles, {}, [&](Tile tile) { return squared_distance(tile, target); });
}

// [game.draws.goal] [game.gormlak.ties]
std::optional<Tile> draw_furthest_wall(std::vector<Tile> seen, const Senses& senses, Random& random) {
  std::erase_if(seen, [&](Tile tile) { return senses.barriers.is_floor(tile); });
  if (seen.empty()) return std::nullopt;
  const auto distance = [&](Tile tile) { return squared_distance(tile, senses.self); };
  const int furthest = distance(std::ranges::max(seen, {}, distance));
  std::erase_if(seen, [&](Tile tile) { return distance(tile) < furthest; });
  return seen[random.below(static_cast<int>(seen.size()))];
}

}  // namespace

std::optional<Tile> Brain::think(const Senses& senses, Random& random) {
  // [game.gormlak.speed]
  if (senses.turn % turns_per_gormlak_move != 0) return std::nullopt;

  const std::vector<Tile> seen = sight::visible(senses.barriers, senses.self, sight_radius);
  const bool sees_character = std::ranges::binary_search(seen, senses.character);
  if (sees_character) goal.reset();
  // [game.gormlak.attack]
  if (is_adjacent(senses.self, senses.character)) return senses.character;

  // [game.gormlak.never-sticks] From here on, a gormlak with a free tile beside it takes one.
  std::vector<Tile> steps;
  for (const Tile way : eight_ways) {
    if (senses.is_free(senses.self + way)) steps.push_back(senses.self + way);
  }
  if (steps.empty()) return std::nullopt;  // [game.gormlak.boxed-in]

  // [game.gormlak.chase]
  if (sees_character) return nearest(steps, senses.character);

  // [game.gormlak.wander] [game.gormlak.goal]
  const auto can_near_goal = [&] {
    return goal && squared_distance(nearest(steps, *goal), *goal) < squared_distance(senses.self, *goal);
  };
  if (!can_near_goal()) goal = draw_furthest_wall(seen, senses, random);
  return can_near_goal() ? nearest(steps, *goal) : steps[random.below(static_cast<int>(steps.size()))];
}

}  // namespace tycho::game
