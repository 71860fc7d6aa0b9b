#pragma once

#include <string>
#include <string_view>

#include "tycho/game/state.hpp"

namespace tycho::game {

inline constexpr int save_format = 1;

// JSON text. Equal values give equal text, and different values different text.
std::string to_json(const Entity& entity);
std::string to_json(const EntityMap& entities);
std::string to_json(const State& state);

// Each refuses text of another shape, naming the field.
Entity entity_from_json(std::string_view text);
EntityMap entities_from_json(std::string_view text);
State state_from_json(std::string_view text);

}  // namespace tycho::game
