#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/play/terminal.hpp"

// Each takes the whole screen until it is answered, and answers nothing for Escape.
namespace tycho::play {

struct MenuItem {
  std::string text;
  bool dim = false;  // It can still be chosen, so that the player is told why it cannot be done.
};

// The index of the item chosen. Typing narrows the list to the items that hold what was typed.
std::optional<std::size_t> choose_from(Terminal& terminal, const std::string& title,
                                       const std::vector<MenuItem>& items);
std::optional<std::string> ask_for_text(Terminal& terminal, const std::string& title, const std::string& hint);
// Until any key.
void show_page(Terminal& terminal, const std::string& title, const std::vector<std::string>& lines);

}  // namespace tycho::play
