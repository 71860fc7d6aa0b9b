#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tycho/game/game.hpp"

namespace tycho::game {

// Well over the JSON of the largest game.
inline constexpr std::size_t max_inflated_bytes = std::size_t{8} << 20;

// The whole state, as zlib-compressed JSON.
std::string save(const Game& game);

// Refuses bytes that are cut short, corrupt, newer or too large, and says which.
Game load(std::string_view bytes);

}  // namespace tycho::game
