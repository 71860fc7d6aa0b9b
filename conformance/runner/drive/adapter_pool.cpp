#include "conformance/runner/drive/adapter_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>

#include "conformance/runner/drive/child.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// How long a dying adapter has to finish its log, and one whose input has ended has to exit.
constexpr double grace_seconds = 1;
// Starting takes longer than a small case, so a short --timeout does not apply to it.
constexpr double least_hello_seconds = 4;

std::string excerpt(std::string_view text) { return std::string(text.substr(0, 200)) + (text.size() > 200 ? "…" : ""); }

std::string last_lines(const std::string& log) {
  std::vector<std::string> lines = split_lines(log);
  if (lines.size() > 20) lines.erase(lines.begin(), lines.end() - 20);
  for (std::string& line : lines) {
    if (line.size() > 400) line = "…" + line.substr(line.size() - 400);
  }
  return joined(lines, "\n");
}

// One adapter, and the line that it owes.
struct Worker {
  enum class Owes { hello, reply, nothing };

  std::unique_ptr<Child> child;
  int number = 0;
  Owes owes = Owes::nothing;
  std::size_t index = 0;  // Of the case in hand.
  std::string id;
  std::size_t step_count = 0;
  double waited = 0, patience = 0;
  std::optional<Breakdown> breakdown;
  std::optional<double> dying_since;
};

class AdapterPool : public Subject {
 public:
  explicit AdapterPool(const AdapterOptions& options) : options_(options), workers_(options.jobs) {
    if (!options.wire_log.empty() && options.wire_log != "-") {
      log_file_.open(options.wire_log);
      if (!log_file_) throw CannotRun(fmt::format("cannot write {}: {}", options.wire_log, std::strerror(errno)));
    }
    uv_loop_init(&loop_);
    uv_timer_init(&loop_, &tick_);
    uv_timer_start(
        &tick_, [](uv_timer_t* tick) { uv_stop(tick->loop); }, 20, 20);
  }

  ~AdapterPool() override {
    for (Worker& worker : workers_) {
      if (worker.owes != Worker::Owes::nothing) worker.child.reset();
      if (worker.child) worker.child->close_input();
    }
    const auto running = [](const Worker& worker) { return worker.child && !worker.child->ending(); };
    for (double waited = 0; waited < grace_seconds && std::any_of(workers_.begin(), workers_.end(), running);)
      waited += wait();
    workers_.clear();
    uv_close(reinterpret_cast<uv_handle_t*>(&tick_), nullptr);
    uv_run(&loop_, UV_RUN_NOWAIT);
    uv_loop_close(&loop_);
  }

  // One adapter starts alone, so that a fault of the command is reported once.
  void greet() {
    launch(workers_[0]);
    while (workers_[0].owes == Worker::Owes::hello) {
      wait();
      attend(workers_[0]);
    }
  }

  const Identity& identity() const override { return identity_; }

  void run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) override {
    for (std::size_t next = 0, in_hand = 0; next < count || in_hand > 0;) {
      std::size_t starting = 0;
      for (Worker& worker : workers_) {
        if (worker.owes == Worker::Owes::hello) ++starting;
        if (worker.owes != Worker::Owes::nothing || !worker.child || next == count) continue;
        if (worker.child->ending()) {
          worker.child.reset();
          continue;
        }
        hand_over(worker, next, case_at(next), timeout);
        ++next;
        ++in_hand;
      }
      for (Worker& worker : workers_) {
        if (worker.child || next + starting >= count) continue;
        launch(worker);
        ++starting;
      }
      wait();
      for (Worker& worker : workers_) {
        std::optional<Reply> reply = attend(worker);
        if (!reply) continue;
        --in_hand;
        if (!on_reply(worker.index, std::move(*reply))) count = next;
      }
    }
  }

 private:
  // Only time spent waiting counts against an adapter, never the time that we take to judge another's reply.
  double wait() {
    const std::uint64_t start = uv_hrtime();
    uv_run(&loop_, UV_RUN_ONCE);
    const double seconds =
        std::min(static_cast<double>(uv_hrtime() - start) / 1e9, 0.5);  // More, and we were suspended.
    for (Worker& worker : workers_) worker.waited += seconds;
    return seconds;
  }

  void log_wire(int number, char direction, std::string_view text) {
    if (options_.wire_log.empty()) return;
    std::ostream& out = log_file_.is_open() ? log_file_ : std::cerr;
    for (const std::string& line : split_lines(text))
      out << fmt::format("{} {} {}\n", number, direction, printable(line));
    out.flush();
  }

  void ask(Worker& worker, Worker::Owes owes, const Value& request, double patience) {
    worker.owes = owes;
    worker.waited = 0;
    worker.patience = patience;
    worker.child->log.clear();
    std::string line = protocol::to_ascii_json(request);
    log_wire(worker.number, '>', line);
    worker.child->send(std::move(line));
  }

  void launch(Worker& worker) {
    worker = {.number = ++launched_};
    try {
      const auto on_log = [this, number = launched_](std::string_view text) { log_wire(number, '!', text); };
      worker.child = std::make_unique<Child>(loop_, options_.command, on_log);
    } catch (const CannotRun& error) {
      throw CannotRun(
          fmt::format("cannot start the adapter {}: {}\n  hint   check its path and that it is executable; no "
                      "shell runs it, so give its arguments as separate words",
                      shell_command(options_.command), error.what()));
    }
    const Value hello = object({{"hello", object({{"protocol", protocol::version}})}});
    ask(worker, Worker::Owes::hello, hello, std::max(options_.timeout, least_hello_seconds));
  }

  void hand_over(Worker& worker, std::size_t index, const Case& test, double timeout) {
    worker.index = index;
    worker.id = test.id;
    worker.step_count = test.steps.size();
    ask(worker, Worker::Owes::reply, request_for(test), timeout);
  }

  // Answers the reply to the worker's case, once there is one.
  std::optional<Reply> attend(Worker& worker) {
    if (worker.owes == Worker::Owes::nothing) return std::nullopt;
    Child& child = *worker.child;
    if (!worker.breakdown) {
      if (const auto line = child.take_line()) return accept(worker, *line);
      notice_silence(worker);
    }
    if (!worker.breakdown && !child.ending() && !child.output_ended()) return std::nullopt;

    if (!worker.dying_since) worker.dying_since = worker.waited;
    const bool all_said = child.ending() && child.log_ended() && (child.output_ended() || worker.breakdown);
    if (!all_said && worker.waited < *worker.dying_since + grace_seconds) return std::nullopt;
    return bury(worker);
  }

  static void condemn(Worker& worker, Status status, std::string why) {
    worker.breakdown = {status, std::move(why), ""};
    worker.child->kill();
  }

  static void notice_silence(Worker& worker) {
    const std::string& unread = worker.child->unread();
    if (worker.child->overflowed()) {
      condemn(worker, Status::protocol, fmt::format("a line is past the limit of {} bytes", protocol::max_line_bytes));
    } else if (worker.waited > worker.patience && !worker.dying_since) {
      const std::string partial = unread.empty() ? "" : "\nit wrote this, with no line end: " + excerpt(unread);
      condemn(worker, Status::timeout, fmt::format("no answer within {:g} s{}", worker.patience, partial));
    }
  }

  std::optional<Reply> accept(Worker& worker, const std::string& line) {
    log_wire(worker.number, '<', line);
    try {
      const Value message = parse_json(line);
      std::optional<Reply> reply;
      if (worker.owes == Worker::Owes::hello) {
        identity_ = identity_from(message);
      } else {
        reply = {results_from(message, worker.id, worker.step_count), std::nullopt, worker.waited};
      }
      if (!worker.child->unread().empty())
        throw BadValue("more followed the answer: " + excerpt(worker.child->unread()));
      worker.owes = Worker::Owes::nothing;
      return reply;
    } catch (const protocol::BadJson& error) {
      condemn(worker, Status::protocol,
              fmt::format("a line is not JSON: {}\nline   {}\nhint   logs go to standard error, and "
                          "NaN and Infinity are not JSON",
                          error.what(), excerpt(line)));
    } catch (const BadValue& error) {
      condemn(worker, Status::protocol, fmt::format("{}\nline   {}", error.what(), excerpt(line)));
    }
    return std::nullopt;
  }

  Reply bury(Worker& worker) {
    const std::string ending = worker.child->ending().value_or("closed its standard output");
    Breakdown breakdown = worker.breakdown.value_or(Breakdown{Status::crashed, "the adapter " + ending, ""});
    breakdown.log = last_lines(worker.child->log);
    const double seconds = worker.waited;
    worker.child.reset();
    if (std::exchange(worker.owes, Worker::Owes::nothing) == Worker::Owes::hello) throw CannotRun(no_hello(breakdown));
    return {{}, breakdown, seconds};
  }

  std::string no_hello(const Breakdown& breakdown) const {
    std::string text = fmt::format("the adapter {} did not say hello", shell_command(options_.command));
    for (const std::string& line : split_lines(breakdown.why)) text += "\n  " + line;
    for (const std::string& line : split_lines(breakdown.log)) text += "\n  stderr " + line;
    return text + R"(
  hint   it must answer the line {"hello": {"protocol": 1}} at once, with one line such as
         {"protocol": 1, "name": "my-engine", "version": "0.1", "modules": ["grid"]}
         and flush standard output after every line)";
  }

  AdapterOptions options_;
  std::ofstream log_file_;
  uv_loop_t loop_{};
  uv_timer_t tick_{};  // Wakes the loop, to look at the clocks.
  std::vector<Worker> workers_;
  int launched_ = 0;
  Identity identity_;
};

}  // namespace

std::unique_ptr<Subject> start_adapters(const AdapterOptions& options) {
  auto pool = std::make_unique<AdapterPool>(options);
  pool->greet();
  return pool;
}

}  // namespace tycho::conformance
