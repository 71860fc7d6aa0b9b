#include "conformance/testing/pseudo_terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <utmp.h>
#include <vterm.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <system_error>

namespace tycho::testing {
namespace {

void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

winsize size_of(int columns, int rows) {
  return {static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
}

// Runs in the child.
[[noreturn]] void become(std::vector<std::string> command, std::vector<std::string> environment, int device) {
  login_tty(device);
  // A test runner may have been started with signals ignored, which a program inherits.
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (const char* name : {"LINES", "COLUMNS", "NO_COLOR"}) unsetenv(name);
  setenv("TERM", "xterm", 1);
  for (std::string& entry : environment) putenv(entry.data());
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  std::perror(arguments[0]);
  _exit(127);
}

}  // namespace

struct PseudoTerminal::Session {
  int controller = -1;
  int device = -1;  // Held open, so that its modes can be read after the program ends.
  termios original_modes{};
  pid_t child = -1;
  std::optional<int> exit_code;
  VTerm* emulator = nullptr;
  VTermScreen* screen = nullptr;
  VTermScreenCallbacks callbacks{};
  bool cursor_shows = true;
  bool on_alternate_screen = false;

  ~Session() {
    if (child > 0 && !exit_code) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
    if (controller >= 0) close(controller);
    if (device >= 0) close(device);
    if (emulator != nullptr) vterm_free(emulator);
  }

  void start_emulator(int columns, int rows) {
    emulator = vterm_new(rows, columns);
    vterm_set_utf8(emulator, 1);
    screen = vterm_obtain_screen(emulator);
    callbacks.settermprop = [](VTermProp property, VTermValue* value, void* user) {
      auto& session = *static_cast<Session*>(user);
      if (property == VTERM_PROP_CURSORVISIBLE) session.cursor_shows = value->boolean != 0;
      if (property == VTERM_PROP_ALTSCREEN) session.on_alternate_screen = value->boolean != 0;
      return 1;
    };
    vterm_screen_set_callbacks(screen, &callbacks, this);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
  }

  // Answers whether any came.
  bool take_output(int milliseconds) {
    pollfd waiting{controller, POLLIN, 0};
    if (poll(&waiting, 1, milliseconds) <= 0) return false;
    std::array<char, 65536> bytes;
    const ssize_t count = read(controller, bytes.data(), bytes.size());
    if (count > 0) vterm_input_write(emulator, bytes.data(), count);
    return count > 0;
  }

  void notice_exit() {
    int status = 0;
    if (exit_code || waitpid(child, &status, WNOHANG) != child) return;
    exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    while (take_output(0)) {
    }
  }

  VTermScreenCell cell(int x, int y) const {
    VTermScreenCell found{};
    if (vterm_screen_get_cell(screen, {y, x}, &found) == 0) throw std::out_of_range("a cell off the screen");
    return found;
  }
};

PseudoTerminal::PseudoTerminal(const std::vector<std::string>& command, int columns, int rows,
                               const std::vector<std::string>& environment)
    : session_(std::make_unique<Session>()) {
  Session& session = *session_;
  session.start_emulator(columns, rows);
  const winsize size = size_of(columns, rows);
  require(openpty(&session.controller, &session.device, nullptr, nullptr, &size) == 0, "openpty");
  for (const int file : {session.controller, session.device}) fcntl(file, F_SETFD, FD_CLOEXEC);
  require(tcgetattr(session.device, &session.original_modes) == 0, "tcgetattr");
  session.child = fork();
  require(session.child >= 0, "fork");
  if (session.child == 0) become(command, environment, session.device);
}

PseudoTerminal::~PseudoTerminal() = default;

void PseudoTerminal::type(std::string_view bytes) {
  for (const char byte : bytes) {
    // A program that cannot write stops reading too.
    session_->take_output(0);
    require(write(session_->controller, &byte, 1) == 1, "write");
  }
}

void PseudoTerminal::press(Key key) {
  constexpr std::array keys{VTERM_KEY_UP,     VTERM_KEY_DOWN,     VTERM_KEY_LEFT,      VTERM_KEY_RIGHT, VTERM_KEY_ENTER,
                            VTERM_KEY_ESCAPE, VTERM_KEY_TAB,      VTERM_KEY_BACKSPACE, VTERM_KEY_HOME,  VTERM_KEY_END,
                            VTERM_KEY_PAGEUP, VTERM_KEY_PAGEDOWN, VTERM_KEY_KP_8};
  vterm_keyboard_key(session_->emulator, keys.at(static_cast<std::size_t>(key)), VTERM_MOD_NONE);
  // In one piece, or its first byte might be taken for Escape.
  std::array<char, 4096> bytes;
  const std::size_t count = vterm_output_read(session_->emulator, bytes.data(), bytes.size());
  require(write(session_->controller, bytes.data(), count) == static_cast<ssize_t>(count), "write");
}

void PseudoTerminal::resize(int columns, int rows) {
  vterm_set_size(session_->emulator, rows, columns);
  const winsize size = size_of(columns, rows);
  require(ioctl(session_->controller, TIOCSWINSZ, &size) == 0, "TIOCSWINSZ");
}

void PseudoTerminal::send_signal(int signal) {
  if (session_->exit_code) throw std::runtime_error("the program has ended, and takes no signal");
  require(kill(session_->child, signal) == 0, "kill");
}

void PseudoTerminal::wait_for(std::string_view text) {
  wait_until("\"" + std::string(text) + "\"", [&] { return shows(text); });
}

void PseudoTerminal::wait_until_gone(std::string_view text) {
  wait_until("\"" + std::string(text) + "\" to go", [&] { return !shows(text); });
}

void PseudoTerminal::wait_until(const std::string& what, const std::function<bool()>& holds) {
  // Output ends a wait at once; only an exit has to be asked after.
  constexpr int exit_poll_ms = 5;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (session_->exit_code) {
      throw std::runtime_error("the program ended with code " + std::to_string(*session_->exit_code) +
                               " during the wait for " + what + ":\n" + screen());
    }
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("waited a minute for " + what + ":\n" + screen());
    if (!session_->take_output(exit_poll_ms)) session_->notice_exit();
  }
}

int PseudoTerminal::wait_for_exit() {
  wait_until("the program to end", [&] { return session_->exit_code.has_value(); });
  return *session_->exit_code;
}

bool PseudoTerminal::shows(std::string_view text) const { return screen().find(text) != std::string::npos; }

std::string PseudoTerminal::row(int y) const {
  int rows = 0, columns = 0;
  vterm_get_size(session_->emulator, &rows, &columns);
  std::array<char, 4096> bytes;
  const std::size_t count = vterm_screen_get_text(session_->screen, bytes.data(), bytes.size(), {y, y + 1, 0, columns});
  std::string text(bytes.data(), std::min(count, bytes.size()));
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::string PseudoTerminal::screen() const {
  int rows = 0, columns = 0;
  vterm_get_size(session_->emulator, &rows, &columns);
  std::string text;
  for (int y = 0; y < rows; ++y) text += row(y) + '\n';
  return text;
}

bool PseudoTerminal::is_bold(int x, int y) const { return session_->cell(x, y).attrs.bold != 0; }

int PseudoTerminal::colour_at(int x, int y) const {
  const VTermColor colour = session_->cell(x, y).fg;
  return VTERM_COLOR_IS_INDEXED(&colour) && !VTERM_COLOR_IS_DEFAULT_FG(&colour) ? colour.indexed.idx : -1;
}

bool PseudoTerminal::restored() const {
  termios modes{};
  require(tcgetattr(session_->device, &modes) == 0, "tcgetattr");
  const termios& original = session_->original_modes;
  return modes.c_iflag == original.c_iflag && modes.c_oflag == original.c_oflag && modes.c_lflag == original.c_lflag &&
         session_->cursor_shows && !session_->on_alternate_screen;
}

}  // namespace tycho::testing
