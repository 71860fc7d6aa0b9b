#include "conformance/runner/drive/child.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <memory>

#include "conformance/runner/drive/system.hpp"
#include "conformance/runner/load/files.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::conformance {
namespace {

constexpr std::size_t log_bytes_kept = 8192;

struct PendingWrite {
  uv_write_t request{};
  std::string bytes;
};

uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

std::string ending_text(std::int64_t code, int signal) {
  if (signal == 0) return fmt::format("exited with code {}", code);
  return "was killed by signal " + signal_text(signal);
}

}  // namespace

Child::Child(uv_loop_t& loop, const std::vector<std::string>& command, std::function<void(std::string_view)> on_log)
    : loop_(loop), on_log_(std::move(on_log)) {
  // True pipes: libuv's own are sockets, which a program cannot open as /dev/stdin.
  std::array<uv_file, 2> in{-1, -1}, out{-1, -1}, err{-1, -1};
  for (uv_file* ends : {in.data(), out.data(), err.data()}) {
    if (const int error = uv_pipe(ends, 0, 0))
      throw CannotRun(fmt::format("cannot make a pipe: {}", uv_strerror(error)));
  }
  open_pipe(input_, in[1]);
  open_pipe(output_pipe_, out[0]);
  open_pipe(log_pipe_, err[0]);
  std::array<uv_stdio_container_t, 3> stdio{
      {{UV_INHERIT_FD, {.fd = in[0]}}, {UV_INHERIT_FD, {.fd = out[1]}}, {UV_INHERIT_FD, {.fd = err[1]}}}};

  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  uv_process_options_t options{};
  options.file = words[0];
  options.args = words.data();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio_count = stdio.size();
  options.stdio = stdio.data();
  options.exit_cb = [](uv_process_t* process, std::int64_t code, int signal) {
    Child& child = *static_cast<Child*>(process->data);
    child.ending_ = ending_text(code, signal);
    child.ended_well_ = code == 0 && signal == 0;
    end_group(process->pid);  // What it left behind would hold the pipes open.
  };
  const int error = uv_spawn(&loop_, &process_, &options);
  process_.data = this;
  ++open_handles_;
  for (const uv_stdio_container_t& end : stdio) ::close(end.data.fd);
  if (error) {
    close_all();
    throw CannotRun(uv_strerror(error));
  }
  watch_group(process_.pid);
  start_reading(output_pipe_);
  start_reading(log_pipe_);
}

Child::~Child() {
  kill();
  while (!ending_) uv_run(&loop_, UV_RUN_ONCE);
  close_all();
}

void Child::open_pipe(uv_pipe_t& pipe, int descriptor) {
  uv_pipe_init(&loop_, &pipe, 0);
  uv_pipe_open(&pipe, descriptor);
  pipe.data = this;
  ++open_handles_;
}

void Child::start_reading(uv_pipe_t& pipe) {
  const auto lend_buffer = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
    auto& piece = static_cast<Child*>(handle->data)->piece_;
    *buffer = uv_buf_init(piece.data(), piece.size());
  };
  uv_read_start(as_stream(pipe), lend_buffer, [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) {
    static_cast<Child*>(stream->data)->received(stream, count);
  });
}

void Child::received(uv_stream_t* stream, ssize_t count) {
  const bool is_log = stream == as_stream(log_pipe_);
  if (count < 0) {
    (is_log ? log_ended_ : output_ended_) = true;
    uv_read_stop(stream);
  } else if (is_log) {
    on_log_({piece_.data(), static_cast<std::size_t>(count)});
    log.append(piece_.data(), count);
    if (log.size() > log_bytes_kept) log.erase(0, log.size() - log_bytes_kept);
  } else {
    output_.append(piece_.data(), std::min<std::size_t>(count, protocol::max_line_bytes + 1 - output_.size()));
    if (overflowed()) uv_read_stop(stream);
  }
}

void Child::close(void* any_handle) {
  auto* handle = static_cast<uv_handle_t*>(any_handle);
  if (uv_is_closing(handle)) return;
  uv_close(handle, [](uv_handle_t* closed) { --static_cast<Child*>(closed->data)->open_handles_; });
}

void Child::close_all() {
  for (void* handle : std::array<void*, 4>{&input_, &output_pipe_, &log_pipe_, &process_}) close(handle);
  while (open_handles_ > 0) uv_run(&loop_, UV_RUN_NOWAIT);
}

void Child::send(std::string line) {
  // A failed write needs no report: the child's end, or its silence, tells the rest.
  auto* pending = new PendingWrite{{}, std::move(line) + '\n'};
  pending->request.data = pending;
  const uv_buf_t buffer = uv_buf_init(pending->bytes.data(), pending->bytes.size());
  const auto release = [](uv_write_t* request, int) { delete static_cast<PendingWrite*>(request->data); };
  if (uv_write(&pending->request, as_stream(input_), &buffer, 1, release) != 0) delete pending;
}

void Child::close_input() { close(&input_); }

void Child::kill() {
  if (!ending_) ::kill(-process_.pid, SIGKILL);
}

bool Child::overflowed() const { return output_.size() > protocol::max_line_bytes; }

std::optional<std::string> Child::take_line() {
  output_.erase(0, output_.find_first_not_of(" \t\r\n"));
  const std::size_t end = output_.find('\n', searched_);
  searched_ = end == std::string::npos ? output_.size() : 0;
  if (end == std::string::npos) return std::nullopt;
  std::string line = output_.substr(0, end);
  output_.erase(0, output_.find_first_not_of(" \t\r\n", end));
  return line;
}

}  // namespace tycho::conformance
