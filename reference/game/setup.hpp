#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tycho/dungeon/level.hpp"
#include "tycho/game/state.hpp"

namespace tycho::game {

// A new game on a drawn map, a row a string: # wall, . floor, + shut door, ' open door, @ the character, g a gormlak.
State state_from_map(const std::vector<std::string>& rows, std::uint32_t seed);

// A new game on the level that dungeon::generate gives. By default there are as many gormlaks as rooms.
State generate_state(std::uint32_t seed, const dungeon::Options& options = {}, std::optional<int> gormlaks = {});

}  // namespace tycho::game
