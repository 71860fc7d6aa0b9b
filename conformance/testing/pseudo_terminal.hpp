#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tycho::testing {

// Runs a program on an emulated xterm, and reads the screen as its user would.
// A wait ends as soon as its condition holds. If the program ends first, or a minute passes, it throws
// std::runtime_error with the screen in its message, which fails the test.
class PseudoTerminal {
 public:
  enum class Key { up, down, left, right, enter, escape, tab, backspace, home, end, page_up, page_down, pad_8 };

  // No shell. `environment` holds "NAME=value" entries that add to, or replace, the test's own.
  explicit PseudoTerminal(const std::vector<std::string>& command, int columns = 80, int rows = 24,
                          const std::vector<std::string>& environment = {});
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  // Kills the program if it still runs.
  ~PseudoTerminal();

  // Wait for the first screen before typing: until then the terminal still echoes and gathers lines.
  void type(std::string_view bytes);
  // An Escape and what follows at once may be read as one key, so wait for its effect.
  void press(Key key);
  void resize(int columns, int rows);
  void send_signal(int signal);

  // Text within one row.
  void wait_for(std::string_view text);
  void wait_until_gone(std::string_view text);
  // `what` names the condition in the failure.
  void wait_until(const std::string& what, const std::function<bool()>& holds);
  // The exit code; 128 + the signal, where one ended it.
  int wait_for_exit();

  // These tell what had arrived by the end of the latest wait, which may be part of a frame.
  bool shows(std::string_view text) const;
  // UTF-8, without trailing spaces.
  std::string row(int y) const;
  // The rows, each ended by "\n".
  std::string screen() const;
  bool is_bold(int x, int y) const;
  // The index in the palette (1 red, 2 green, ...), or −1 for the default colour.
  int colour_at(int x, int y) const;
  // The line modes are as they began, the cursor shows, and the main screen is back.
  bool restored() const;

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

}  // namespace tycho::testing
