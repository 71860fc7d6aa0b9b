#pragma once

#include <string>

#include "tools/play/terminal.hpp"
#include "tycho/game/game.hpp"

namespace tycho::play {

// The messages in English. Each sentence ends with a space.
std::string sentences_for(const game::Said& said);

// The notice at the top, the character in the middle, and the hitpoints at the bottom.
void draw_game(Terminal& terminal, const game::Game& game, const std::string& notice);

void draw_game_keys(Terminal& terminal);

}  // namespace tycho::play
