#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tycho/game/game.hpp"

namespace tycho::play {

struct SaveFile {
  std::filesystem::path path;
  // What this game last read or wrote there. The player is asked before anything else is replaced.
  std::optional<std::string> bytes;
};

// Reads the file's bytes too. Throws CannotRun, naming the file and what is wrong with it.
game::Game load_game(SaveFile& file);

// Plays on the terminal until the player quits or dies. Answers a line that says how it ended.
std::string play_game(game::Game game, SaveFile file, const std::string& greeting);

}  // namespace tycho::play
