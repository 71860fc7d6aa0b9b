#include "tycho/game/setup.hpp"

#include <algorithm>
#include <cstdlib>

#include "tycho/common/refusal.hpp"

namespace tycho::game {
namespace {

// [game.seed.repeat] [game.seed.distinct] The generator's streams. The level has the one with no key.
constexpr int play_stream = 1, gormlak_stream = 2;
constexpr int least_gormlak_distance = 3;

Entity entity_for(char symbol, Tile at) {
  switch (symbol) {
    case '#': return {Kind::wall, at};
    case '+': return {Kind::door, at};
    case '\'': return {.kind = Kind::door, .at = at, .open = true};
    case '@': return {Kind::character, at, character_hitpoints};  // [game.start.state]
    case 'g': return {Kind::gormlak, at, gormlak_hitpoints};
    default: throw Refusal("map: the tile at " + to_string(at) + " is none of # . + ' @ g");
  }
}

// [game.start.gormlaks] [game.start.spread] [game.start.independent] [game.draws.start]
std::vector<Tile> draw_lairs(const dungeon::Level& level, int count, Random random) {
  if (count < 0 || count > max_gormlaks) {
    throw Refusal("gormlaks must be from 0 to " + std::to_string(max_gormlaks) + ", not " + std::to_string(count));
  }
  std::vector<Tile> tiles = dungeon::bare_floor(level);
  std::erase_if(tiles, [&](Tile tile) {
    return std::max(std::abs(tile.x - level.start.x), std::abs(tile.y - level.start.y)) < least_gormlak_distance;
  });
  random.shuffle(tiles);
  tiles.resize(std::min<std::size_t>(tiles.size(), count));
  return tiles;
}

}  // namespace

// [game.start.map]
State state_from_map(const std::vector<std::string>& rows, std::uint32_t seed) {
  State state{.w = rows.empty() ? 0 : static_cast<int>(rows[0].size()),
              .h = static_cast<int>(rows.size()),
              .random = Random(seed, {play_stream})};
  require_map_size(state.w, state.h);
  for (int y = 0; y < state.h; ++y) {
    // [game.start.refused]
    if (std::ssize(rows[y]) != state.w) throw Refusal("map: row " + std::to_string(y) + " is not as long as row 0");
    for (int x = 0; x < state.w; ++x) {
      if (rows[y][x] == '.') continue;
      const Id id = state.entities.add(entity_for(rows[y][x], {x, y}));
      if (state.entities.get(id).kind == Kind::gormlak) state.brains[id] = {};
    }
  }
  return state;
}

// [game.start.level]
State generate_state(std::uint32_t seed, const dungeon::Options& options, std::optional<int> gormlaks) {
  require_map_size(options.w, options.h);
  const dungeon::Level level = dungeon::generate(seed, options);
  std::vector<std::string> rows(options.h);
  for (int y = 0; y < options.h; ++y) {
    for (int x = 0; x < options.w; ++x) rows[y] += level.map.is_wall({x, y}) ? '#' : '.';
  }
  for (const Tile door : level.doors) rows[door.y][door.x] = '+';
  rows[level.start.y][level.start.x] = '@';
  const int count = gormlaks.value_or(static_cast<int>(level.rooms.size()));
  for (const Tile lair : draw_lairs(level, count, Random(seed, {gormlak_stream}))) rows[lair.y][lair.x] = 'g';
  return state_from_map(rows, seed);
}

}  // namespace tycho::game
