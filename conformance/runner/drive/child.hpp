#pragma once

#include <uv.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tycho::conformance {

// A program on three pipes, in a session of its own, served by a libuv loop. What it writes is held within fixed
// bounds, so a flood costs no more memory than one line may.
class Child {
 public:
  // Throws CannotRun.
  Child(uv_loop_t& loop, const std::vector<std::string>& command, std::function<void(std::string_view)> on_log);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Kills it, and turns the loop until its handles are closed.
  ~Child();

  void send(std::string line);
  void close_input();
  // With all that it started.
  void kill();

  // The next line that is not blank.
  std::optional<std::string> take_line();
  // Output that no line end has followed yet.
  const std::string& unread() const { return output_; }
  bool overflowed() const;
  bool output_ended() const { return output_ended_; }
  bool log_ended() const { return log_ended_; }
  // "exited with code 3", "was killed by SIGSEGV (Segmentation fault)"
  const std::optional<std::string>& ending() const { return ending_; }
  bool ended_well() const { return ended_well_; }

  std::string log;  // The end of standard error. The owner may clear it.

 private:
  void open_pipe(uv_pipe_t& pipe, int descriptor);
  void start_reading(uv_pipe_t& pipe);
  void received(uv_stream_t* stream, ssize_t count);
  void close(void* handle);
  void close_all();

  uv_loop_t& loop_;
  std::function<void(std::string_view)> on_log_;
  uv_process_t process_{};
  uv_pipe_t input_{}, output_pipe_{}, log_pipe_{};
  int open_handles_ = 0;
  std::array<char, 1 << 16> piece_{};
  std::string output_;
  std::size_t searched_ = 0;  // No line ends before this place in the output.
  bool output_ended_ = false, log_ended_ = false, ended_well_ = false;
  std::optional<std::string> ending_;
};

}  // namespace tycho::conformance
