#include "conformance/runner/report/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

struct Progress::Log {
  static constexpr std::chrono::seconds pause{10};

  void write_until_ended() {
    std::unique_lock lock(mutex);
    for (auto elapsed = pause; !ending.wait_for(lock, pause, [&] { return has_ended; }); elapsed += pause) {
      if (!text.empty()) std::fputs(fmt::format("tycho: {} s: {}\n", elapsed.count(), text).c_str(), stderr);
    }
  }

  std::mutex mutex;
  std::condition_variable ending;
  bool has_ended = false;
  std::string text;
  std::thread writer{[this] { write_until_ended(); }};
};

Progress::Progress() : log_(isatty(STDERR_FILENO) ? nullptr : std::make_unique<Log>()) {}

Progress::~Progress() {
  if (!log_) return;
  {
    const std::lock_guard lock(log_->mutex);
    log_->has_ended = true;
  }
  log_->ending.notify_one();
  log_->writer.join();
}

void Progress::show(const std::string& text) {
  if (log_) {
    const std::lock_guard lock(log_->mutex);
    if (!text.empty()) log_->text = printable(text.substr(0, 200));
  } else {
    std::fputs(("\r\x1b[K" + printable(text.substr(0, 78))).c_str(), stderr);
  }
}

}  // namespace tycho::conformance
