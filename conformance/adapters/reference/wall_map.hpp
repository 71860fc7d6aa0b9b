#pragma once

#include <cstdint>
#include <vector>

#include "tycho/common/wall_map.hpp"
#include "tycho/protocol/value.hpp"

// Tiles, maps and seeds on the wire, for sight, dungeon and game.
namespace tycho::adapter::walls {

inline protocol::Value tile_value(Tile tile) { return protocol::list({tile.x, tile.y}); }

template <typename Tiles>
protocol::Value tiles_value(const Tiles& tiles) {
  protocol::Value result = protocol::list();
  for (const Tile tile : tiles) result.push(tile_value(tile));
  return result;
}

inline Tile tile_in(const protocol::Value& args, int first) { return {args.integer(first), args.integer(first + 1)}; }

inline WallMap map_from(int w, int h, const std::vector<protocol::Value>& cells) {
  std::vector<std::uint8_t> walls;
  for (const protocol::Value& cell : cells) walls.push_back(cell.as_number() != 0);
  return {w, h, std::move(walls)};
}

// [dungeon.seed.range]
inline std::uint32_t seed_from(std::int64_t seed) {
  if (seed < 0 || seed > UINT32_MAX) throw Refusal("seed must be from 0 to 4294967295, not " + std::to_string(seed));
  return static_cast<std::uint32_t>(seed);
}

}  // namespace tycho::adapter::walls
