#pragma once

#include <filesystem>
#include <string>

#include "tycho/game/game.hpp"

namespace tycho::play {

// Throws CannotRun, naming the file and what is wrong with it.
game::Game load_game(const std::filesystem::path& file);

struct SaveFile {
  std::filesystem::path path;
  bool holds_this_game = false;  // Otherwise the player is asked before a file there is replaced.
};

// Plays on the terminal until the player quits or dies. Answers a line that says how it ended.
std::string play_game(game::Game game, SaveFile file, const std::string& greeting);

}  // namespace tycho::play
