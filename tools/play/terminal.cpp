#include "tools/play/terminal.hpp"

#define NCURSES_NOMACROS
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <termcap.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwchar>

#include "conformance/runner/load/files.hpp"

namespace tycho::play {
namespace {

using conformance::CannotRun;

constexpr std::array fatal_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGABRT, SIGBUS,  SIGFPE,
                                   SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU};

// A signal's handler may not call ncurses, so what it needs is made ready beforehand.
termios original_modes;
std::array<char, 256> farewell;
std::size_t farewell_size = 0;

void restore_and_die(int signal) {
  [[maybe_unused]] const auto written = write(STDOUT_FILENO, farewell.data(), farewell_size);
  tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Empty where the terminal lacks it.
std::string_view capability(const char* name) {
  const char* codes = tigetstr(name);
  return codes == nullptr ? "" : codes;
}

void prepare_farewell() {
  farewell_size = 0;
  for (const char* name : {"sgr0", "rmkx", "rmcup", "cnorm"}) {
    tputs(std::string(capability(name)).c_str(), 1, [](int code) {
      if (farewell_size < farewell.size()) farewell[farewell_size++] = static_cast<char>(code);
      return code;
    });
  }
}

// With no locale set, as in most containers, a terminal is far likelier to speak UTF-8 than ASCII.
void choose_utf8() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

int key_for(int code) {
  switch (code) {
    case KEY_UP: return key::up;
    case KEY_DOWN: return key::down;
    case KEY_LEFT: return key::left;
    case KEY_RIGHT: return key::right;
    case KEY_PPAGE: return key::page_up;
    case KEY_NPAGE: return key::page_down;
    case KEY_HOME: return key::home;
    case KEY_END: return key::end;
    case KEY_B2:
    case KEY_BEG: return '5';  // The middle of the number pad.
    case KEY_RESIZE: return key::resized;
    case KEY_ENTER:
    case '\r': return key::enter;
    case KEY_BACKSPACE:
    case '\b': return key::backspace;
    default: return code < 128 ? code : key::other;
  }
}

bool hung_up() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

// The offset after `count` characters.
std::size_t skip_characters(std::string_view utf8, int count) {
  std::size_t at = 0;
  for (; at < utf8.size(); ++at) {
    const bool starts_character = (utf8[at] & 0xC0) != 0x80;
    if (starts_character && count-- == 0) break;
  }
  return at;
}

}  // namespace

struct Terminal::Curses {
  SCREEN* screen = nullptr;
  std::array<struct sigaction, fatal_signals.size()> former_actions{};

  // Before ncurses starts, or it would take some of the signals itself.
  Curses() {
    tcgetattr(STDIN_FILENO, &original_modes);
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
      sigaction(fatal_signals[i], nullptr, &former_actions[i]);
      if (former_actions[i].sa_handler == SIG_DFL) std::signal(fatal_signals[i], restore_and_die);
    }
  }

  ~Curses() {
    if (screen != nullptr) {
      endwin();
      // ncurses saves the hidden cursor when it scrolls, and some terminals restore that one with the main screen.
      putp(std::string(capability("cnorm")).c_str());
      std::fflush(stdout);
      delscreen(screen);
    }
    farewell_size = 0;
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) sigaction(fatal_signals[i], &former_actions[i], nullptr);
  }
};

Terminal::Terminal() {
  if (isatty(STDIN_FILENO) == 0) throw CannotRun("playing needs a terminal, and standard input is not one");
  if (isatty(STDOUT_FILENO) == 0) throw CannotRun("playing needs a terminal, and standard output is not one");
  choose_utf8();
  curses_ = std::make_unique<Curses>();
  curses_->screen = newterm(nullptr, stdout, stdin);
  if (curses_->screen == nullptr || capability("cup").empty()) {
    const char* name = std::getenv("TERM");
    throw CannotRun("cannot draw on a terminal of type \"" + std::string(name == nullptr ? "" : name) +
                    "\": set TERM to yours, such as xterm");
  }
  prepare_farewell();
  cbreak();
  noecho();
  keypad(stdscr, true);
  // That makes some terminals, such as tmux, send codes for the number pad's digits which terminfo does not list.
  for (int digit = 0; digit <= 9; ++digit)
    define_key(("\33O" + std::string(1, static_cast<char>('p' + digit))).c_str(), '0' + digit);
  set_escdelay(25);
  curs_set(0);
  const char* no_colour = std::getenv("NO_COLOR");
  if (has_colors() && (no_colour == nullptr || *no_colour == '\0')) {
    start_color();
    const short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
    // Colour's values are the terminal's own numbers.
    for (short colour = COLOR_RED; colour <= COLOR_WHITE; ++colour) init_pair(colour, colour, background);
  }
}

Terminal::~Terminal() = default;

int Terminal::width() const { return getmaxx(stdscr); }

int Terminal::height() const { return getmaxy(stdscr); }

void Terminal::clear() { werase(stdscr); }

int Terminal::text(int x, int y, std::string_view utf8, Style style) {
  const attr_t attributes = (style.bold ? A_BOLD : 0) | (style.dim ? A_DIM : 0) | (style.inverse ? A_REVERSE : 0);
  wattr_set(stdscr, attributes, static_cast<short>(style.colour), nullptr);
  while (!utf8.empty()) {
    wchar_t character = 0;
    std::mbstate_t state{};
    const std::size_t bytes = std::mbrtowc(&character, utf8.data(), utf8.size(), &state);
    const bool decoded = bytes >= 1 && bytes <= utf8.size();
    utf8.remove_prefix(decoded ? bytes : 1);
    if (!decoded || wcwidth(character) < 0) character = L'?';
    const int columns = wcwidth(character);
    if (y >= 0 && y < height() && x >= 0 && x + columns <= width()) mvwaddnwstr(stdscr, y, x, &character, 1);
    x += columns;
  }
  return x;
}

int Terminal::read_key() {
  // ncurses notices a resize that came just before it began to wait only when that wait ends.
  constexpr int patience_ms = 200;
  for (;;) {
    if (const std::optional<int> pressed = read_key_within(patience_ms)) return *pressed;
  }
}

std::optional<int> Terminal::read_key_within(int milliseconds) {
  wrefresh(stdscr);
  wtimeout(stdscr, std::max(milliseconds, 0));
  const int code = wgetch(stdscr);
  if (code != ERR) return key_for(code);
  if (hung_up()) throw CannotRun("the terminal was closed");
  return std::nullopt;
}

std::vector<std::string> wrap(std::string_view utf8, int width) {
  std::vector<std::string> lines;
  while (!utf8.empty()) {
    std::size_t cut = skip_characters(utf8, std::max(width, 1));
    if (cut < utf8.size()) {
      const std::size_t space = utf8.rfind(' ', cut);
      if (space != std::string_view::npos && space > 0) cut = space;
    }
    lines.emplace_back(utf8.substr(0, cut));
    utf8.remove_prefix(std::min(utf8.find_first_not_of(' ', cut), utf8.size()));
  }
  return lines;
}

std::string sentence(std::string text) {
  if (text.empty()) return text;
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text + ".";
}

}  // namespace tycho::play
