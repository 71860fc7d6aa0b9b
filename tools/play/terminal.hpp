#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tycho::play {

// A key is the ASCII character typed, or one of these.
namespace key {
inline constexpr int tab = '\t', enter = '\n', escape = 27, backspace = 127;
inline constexpr int up = 256, down = 257, left = 258, right = 259;
inline constexpr int page_up = 260, page_down = 261, home = 262, end = 263;
inline constexpr int other = 264;    // Any key with no name here.
inline constexpr int resized = 265;  // The screen has a new size: draw it again.
}  // namespace key

enum class Colour { plain, red, green, yellow, blue, magenta, cyan, white };

struct Style {
  Colour colour = Colour::plain;
  bool bold = false;
  bool dim = false;
  bool inverse = false;
};

// The whole screen, for as long as this lives. The terminal is put back as it was on every way out, signals included.
// It keeps ncurses, whose macros take names such as `move` and `erase`, in one file.
class Terminal {
 public:
  // Throws CannotRun unless standard input and output are a terminal that can place its cursor.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  int width() const;
  int height() const;

  // Nothing shows until the next wait for a key.
  void clear();
  // One line of UTF-8 from column x of row y, cut at the screen's edges. Answers the column after it.
  int text(int x, int y, std::string_view utf8, Style style = {});

  // Shows what was drawn and waits. Throws CannotRun if the terminal goes away.
  int read_key();
  // The same, but gives up after a while.
  std::optional<int> read_key_within(int milliseconds);

 private:
  struct Curses;
  std::unique_ptr<Curses> curses_;
};

// The text as lines of at most `width` characters, broken at spaces where it can be.
std::vector<std::string> wrap(std::string_view utf8, int width);
// A reason as news: with a capital and a full stop, unless it is empty.
std::string sentence(std::string text);

}  // namespace tycho::play
