#include "conformance/runner/drive/orphans.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace tycho::conformance {
namespace {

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

// Each child that dies hands its own children to us.
void kill_descendants() {
  while (kill_children_once()) continue;
}

void end_by_signal(int signal) {
  kill_descendants();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void kill_adapters_on_exit() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::atexit(kill_descendants);
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGABRT}) std::signal(signal, end_by_signal);
  if (std::signal(SIGHUP, end_by_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace tycho::conformance
