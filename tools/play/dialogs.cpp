#include "tools/play/dialogs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace tycho::play {
namespace {

constexpr std::size_t longest_entry = 60;

void begin_page(Terminal& terminal, const std::string& title, const std::string& footer) {
  terminal.clear();
  terminal.text(0, 0, title, {.bold = true});
  terminal.text(0, terminal.height() - 1, footer, {.dim = true});
}

// Answers whether the key was one that edits.
bool edit(std::string& entry, int pressed) {
  const bool printable = pressed >= ' ' && pressed <= '~';
  if (printable && entry.size() < longest_entry) entry += static_cast<char>(pressed);
  if (pressed == key::backspace && !entry.empty()) entry.pop_back();
  return printable || pressed == key::backspace;
}

std::vector<std::size_t> matching(const std::vector<MenuItem>& items, const std::string& sought) {
  const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const std::string& text = items[index].text;
    const bool holds = std::search(text.begin(), text.end(), sought.begin(), sought.end(), alike) != text.end();
    if (sought.empty() || holds) found.push_back(index);
  }
  return found;
}

}  // namespace

std::optional<std::size_t> choose_from(Terminal& terminal, const std::string& title,
                                       const std::vector<MenuItem>& items) {
  std::string sought;
  for (int cursor = 0;;) {
    const std::vector<std::size_t> shown = matching(items, sought);
    const int count = static_cast<int>(shown.size()), rows = std::max(terminal.height() - 4, 1);
    cursor = std::max(std::min(cursor, count - 1), 0);
    begin_page(terminal, title, "Up and Down choose, Enter takes, typing narrows the list, Esc goes back");
    terminal.text(0, 1, fmt::format("{} of {}   {}", std::min(cursor + 1, count), count, sought), {Colour::cyan});
    for (int row = 0, index = cursor / rows * rows; row < rows && index < count; ++row, ++index) {
      const MenuItem& item = items[shown[index]];
      terminal.text(0, 2 + row, (index == cursor ? "> " : "  ") + item.text,
                    {.dim = item.dim, .inverse = index == cursor});
    }

    const int pressed = terminal.read_key();
    if (pressed == key::escape) return {};
    if (pressed == key::enter && count > 0) return shown[cursor];
    if (pressed == key::up || pressed == key::down) cursor += pressed == key::up ? -1 : 1;
    if (pressed == key::page_up || pressed == key::page_down) cursor += pressed == key::page_up ? -rows : rows;
    if (edit(sought, pressed)) cursor = 0;
  }
}

std::optional<std::string> ask_for_text(Terminal& terminal, const std::string& title, const std::string& hint) {
  for (std::string entry;;) {
    begin_page(terminal, title, "Enter takes, Esc goes back");
    terminal.text(terminal.text(0, 2, "> " + entry), 2, " ", {.inverse = true});
    int row = 4;
    for (const std::string& line : wrap(hint, terminal.width())) terminal.text(0, row++, line, {.dim = true});

    const int pressed = terminal.read_key();
    if (pressed == key::escape) return {};
    if (pressed == key::enter) return entry;
    edit(entry, pressed);
  }
}

void show_page(Terminal& terminal, const std::string& title, const std::vector<std::string>& lines) {
  do {
    begin_page(terminal, title, "Any key goes back");
    int row = 2;
    for (const std::string& line : lines) terminal.text(0, row++, line);
  } while (terminal.read_key() == key::resized);
}

}  // namespace tycho::play
