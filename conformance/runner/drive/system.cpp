#include "conformance/runner/drive/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "conformance/runner/load/files.hpp"

namespace tycho::conformance {
namespace {

// A signal handler reads it, so it never grows. It holds four times the most adapters that --jobs starts. 0 is free.
std::array<std::atomic<pid_t>, 1024> watched_groups;

void replace_watched(pid_t old_leader, pid_t new_leader) {
  for (std::atomic<pid_t>& slot : watched_groups) {
    if (pid_t expected = old_leader; slot.compare_exchange_strong(expected, new_leader)) return;
  }
}

#ifdef __linux__
void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

// Runs in a signal handler, so it allocates nothing. Answers whether there was a child to kill.
bool kill_children_once() {
  std::array<char, 4096> listing{};
  const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, listing.data(), listing.size());
  close(file);
  bool killed = false;
  pid_t child = 0;
  for (ssize_t i = 0; i < size; ++i) {
    if (listing[i] != ' ') {
      child = child * 10 + (listing[i] - '0');
      continue;
    }
    // A child in our own session is not an adapter's: a shell's `>(tee log)` is one.
    if (child > 0 && getsid(child) != getsid(0) && kill(child, SIGKILL) == 0)
      killed = waitpid(child, nullptr, 0) == child || killed;
    child = 0;
  }
  return killed;
}
#else
// POSIX has no way to find a process that has left its group.
void adopt_orphans() {}
bool kill_children_once() { return false; }
#endif

void kill_descendants() {
  for (const std::atomic<pid_t>& slot : watched_groups) {
    if (const pid_t leader = slot) kill(-leader, SIGKILL);
  }
  // Each child that dies hands its own children to us.
  while (kill_children_once()) continue;
}

void end_by_signal(int signal) {
  kill_descendants();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::filesystem::path own_program() {
  std::array<char, 4096> path{};
  std::size_t size = path.size();
  if (const int error = uv_exepath(path.data(), &size))
    throw CannotRun(fmt::format("cannot find this program's own file: {}", uv_strerror(error)));
  return path.data();
}

std::string signal_text(int signal) {
  constexpr std::pair<int, const char*> names[] = {
      {SIGABRT, "ABRT"}, {SIGALRM, "ALRM"}, {SIGBUS, "BUS"},   {SIGFPE, "FPE"},   {SIGHUP, "HUP"},
      {SIGILL, "ILL"},   {SIGINT, "INT"},   {SIGKILL, "KILL"}, {SIGPIPE, "PIPE"}, {SIGPROF, "PROF"},
      {SIGQUIT, "QUIT"}, {SIGSEGV, "SEGV"}, {SIGSYS, "SYS"},   {SIGTERM, "TERM"}, {SIGTRAP, "TRAP"},
      {SIGUSR1, "USR1"}, {SIGUSR2, "USR2"}, {SIGXCPU, "XCPU"}, {SIGXFSZ, "XFSZ"}, {SIGVTALRM, "VTALRM"}};
  for (const auto& [number, name] : names) {
    if (number == signal) return fmt::format("{}, SIG{} ({})", signal, name, strsignal(signal));
  }
  return fmt::format("{} ({})", signal, strsignal(signal));
}

void watch_group(int leader) { replace_watched(0, leader); }

void end_group(int leader) {
  kill(-leader, SIGKILL);
  replace_watched(leader, 0);
}

void kill_adapters_on_exit() {
  adopt_orphans();
  std::atexit(kill_descendants);
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGABRT}) std::signal(signal, end_by_signal);
  if (std::signal(SIGHUP, end_by_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace tycho::conformance
