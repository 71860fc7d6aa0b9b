#pragma once

#include <functional>
#include <optional>

#include "tycho/common/random.hpp"
#include "tycho/common/wall_map.hpp"

namespace tycho::game {

inline constexpr int sight_radius = 12;
inline constexpr int turns_per_gormlak_move = 8;

// All that a brain is told.
struct Senses {
  std::int64_t turn;
  Tile self, character;
  const WallMap& barriers;
  std::function<bool(Tile)> is_free;  // No barrier and no creature.
};

// A gormlak's mind. Its fields are its memory, and are saved.
struct Brain {
  std::optional<Tile> goal;  // The wall that it heads for.

  // The neighbouring tile that it moves to this turn, if any. To move to the character's tile is to attack.
  std::optional<Tile> think(const Senses& senses, Random& random);

  bool operator==(const Brain&) const = default;
};

}  // namespace tycho::game
