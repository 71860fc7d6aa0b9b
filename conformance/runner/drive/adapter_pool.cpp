#include "conformance/runner/drive/adapter_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "conformance/runner/drive/worker.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

using Owes = Worker::Owes;

constexpr double least_ending_seconds = 2, seconds_before_notice = 5;

// A case in hand. One with fresh steps goes through several workers of its slot.
struct Job {
  std::size_t index;
  SharedCase test;
  Value request;
  double timeout;
  Reply reply;

  bool needs_fresh() const {
    return reply.results.size() < test->steps.size() && test->steps[reply.results.size()].fresh;
  }
};

struct Slot {
  std::unique_ptr<Worker> worker;
  std::optional<Job> job;
  bool abandoned = false;  // Its adapter would not start.

  bool is_idle() const { return worker && worker->is_idle(); }
};

std::string no_hello(const std::vector<std::string>& command, const Breakdown& breakdown) {
  std::string text = fmt::format("the adapter {} did not say hello", shell_command(command));
  for (const std::string& line : split_lines(breakdown.why)) text += "\n  " + line;
  for (const std::string& line : split_lines(breakdown.log)) text += "\n  stderr " + line;
  return text;
}

class AdapterPool : public Subject {
 public:
  explicit AdapterPool(const AdapterOptions& options)
      : options_(options), log_(options.wire_log), slots_(options.jobs) {
    if (options_.start_timeout == 0) options_.start_timeout = std::max(usual_start_timeout, options.timeout);
    uv_loop_init(&loop_);
    uv_timer_init(&loop_, &tick_);
    uv_timer_start(
        &tick_, [](uv_timer_t* tick) { uv_stop(tick->loop); }, 20, 20);
  }

  ~AdapterPool() override {
    slots_.clear();
    uv_close(reinterpret_cast<uv_handle_t*>(&tick_), nullptr);
    uv_run(&loop_, UV_RUN_NOWAIT);
    uv_loop_close(&loop_);
  }

  // One adapter starts alone, so that a fault of the command is reported once.
  void greet() {
    launch(slots_[0]);
    const Worker& first = *slots_[0].worker;
    for (bool noticed = false; first.owes() == Owes::hello && !first.is_gone(); wait()) {
      if (first.waited() < seconds_before_notice || std::exchange(noticed, true)) continue;
      std::cerr << fmt::format("tycho: waiting up to {:g} s for the adapter's hello; does it flush its output?\n",
                               options_.start_timeout);
    }
    identity_ = first.identity;
    if (!first.breakdown) return;
    throw CannotRun(no_hello(options_.command, *first.breakdown) + R"(
  hint   it must answer the line {"hello": {"protocol": 1}} with one line such as
         {"protocol": 1, "name": "my-engine", "version": "0.1", "modules": ["grid"]}
         and flush standard output after every line)");
  }

  const Identity& identity() const override { return identity_; }

  void run(std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) override {
    drive(slots_, count, case_at, on_reply, timeout);
  }

  Reply run_alone(const std::vector<SharedCase>& earlier, const Case& test, double timeout) override {
    const auto slot = std::ranges::find(slots_, false, &Slot::abandoned);
    if (slot->is_idle() && !slot->worker->last_id().empty()) dismiss(*slot->worker);
    Reply last;
    const auto case_at = [&](std::size_t index) -> const Case& {
      return index < earlier.size() ? *earlier[index] : test;
    };
    const auto keep = [&](std::size_t, Reply reply) {
      last = std::move(reply);
      return true;
    };
    drive({slot, 1}, earlier.size() + 1, case_at, keep, timeout);
    return last;
  }

  Parting finish() override {
    for (Slot& slot : slots_) {
      slot.job.reset();
      if (slot.is_idle()) dismiss(*slot.worker);
      if (slot.worker && slot.worker->owes() != Owes::ending) slot.worker.reset();
    }
    while (std::ranges::any_of(slots_, [](const Slot& slot) { return slot.worker != nullptr; })) {
      wait();
      for (Slot& slot : slots_) collect(slot);
    }
    return parting_;
  }

 private:
  void drive(std::span<Slot> slots, std::size_t count, const CaseAt& case_at, const OnReply& on_reply, double timeout) {
    const auto has_job = [](const Slot& slot) { return slot.job.has_value(); };
    const auto has_results = [](const Slot& slot) { return slot.job && slot.worker && slot.worker->results; };
    for (std::size_t next = 0; next < count || std::ranges::any_of(slots, has_job);) {
      if (std::ranges::all_of(slots, &Slot::abandoned)) throw CannotRun(why_abandoned_);
      std::size_t coming = 0;
      for (Slot& slot : slots) {
        if (slot.is_idle() && !slot.job && next < count) {
          const SharedCase test = std::make_shared<Case>(case_at(next));
          slot.job = Job{next++, test, request_for(*test), timeout * test->weight};
        }
        if (slot.is_idle() && slot.job) hand_over(*slot.job, *slot.worker);
        if (slot.worker && !slot.job) ++coming;
      }
      for (Slot& slot : slots) {
        if (slot.worker || slot.abandoned || (!slot.job && next + coming >= count)) continue;
        launch(slot);
        if (!slot.job) ++coming;
      }
      if (std::ranges::none_of(slots, has_results)) wait();
      for (Slot& slot : slots) {
        if (std::optional<Job> done = collect(slot); done && !on_reply(done->index, std::move(done->reply)))
          count = next;
      }
    }
  }

  // Only time spent waiting counts against an adapter, never the time that we take to judge another's reply.
  void wait() {
    log_.flush();
    const std::uint64_t start = uv_hrtime();
    uv_run(&loop_, UV_RUN_ONCE);
    const double seconds =
        std::min(static_cast<double>(uv_hrtime() - start) / 1e9, 0.5);  // More, and we were suspended.
    for (Slot& slot : slots_) {
      if (slot.worker) slot.worker->attend(seconds);
    }
    log_.flush();
  }

  void launch(Slot& slot) {
    try {
      slot.worker = std::make_unique<Worker>(loop_, options_.command, log_, ++launched_, options_.start_timeout);
    } catch (const CannotRun& error) {
      throw CannotRun(
          fmt::format("cannot start the adapter {}: {}\n  hint   check its path and that it is executable; no "
                      "shell runs it, so give its arguments as separate words",
                      shell_command(options_.command), error.what()));
    }
  }

  // Once one has not ended in time, the run has failed, and the others are not worth a wait each.
  void dismiss(Worker& worker) const {
    worker.dismiss(one_lingered_ ? 0 : std::max(options_.timeout, least_ending_seconds));
  }

  void hand_over(Job& job, Worker& worker) const {
    if (job.needs_fresh() && !worker.last_id().empty()) return dismiss(worker);
    if (job.reply.results.empty()) job.reply.earlier = worker.history();
    worker.ask(job.test, job.request, job.timeout);
  }

  // Answers the slot's job, once it is done.
  std::optional<Job> collect(Slot& slot) {
    if (slot.worker && slot.job && slot.worker->results) {
      Job& job = *slot.job;
      std::ranges::move(*std::exchange(slot.worker->results, {}), std::back_inserter(job.reply.results));
      job.reply.seconds += slot.worker->waited();
      const std::optional<Value> request = next_request(*job.test, job.reply.results);
      if (!request) return std::exchange(slot.job, {});
      job.request = *request;
    }
    if (!slot.worker || !slot.worker->is_gone()) return {};
    const std::unique_ptr<Worker> gone = std::move(slot.worker);
    if (!gone->breakdown) return {};
    if (gone->owes() == Owes::reply && slot.job) {
      Reply& reply = slot.job->reply;
      reply = {{}, gone->breakdown, reply.seconds + gone->waited(), std::move(reply.earlier)};
      return std::exchange(slot.job, {});
    }
    if (gone->owes() == Owes::hello) abandon(slot, *gone->breakdown);
    if (gone->owes() == Owes::ending) note_bad_ending(*gone->breakdown, gone->last_id());
    return {};
  }

  // An adapter that holds a lock or a port can run only once at a time, which is no fault.
  void abandon(Slot& slot, const Breakdown& breakdown) {
    slot.abandoned = true;
    why_abandoned_ = "when it was started again, " + no_hello(options_.command, breakdown);
    if (slot.job || std::ranges::all_of(slots_, &Slot::abandoned)) throw CannotRun(why_abandoned_);
    parting_.remarks = {"fewer adapters than --jobs ran, as a further one would not start: " +
                        split_lines(breakdown.why)[0]};
  }

  // The first is enough: the others would repeat it.
  void note_bad_ending(const Breakdown& breakdown, const std::string& last_id) {
    one_lingered_ = one_lingered_ || breakdown.status == Status::timeout;
    if (!parting_.problems.empty()) return;
    const std::string after = last_id.empty() ? "the hello" : last_id;
    parting_.problems.push_back({"adapter/ending",
                                 {breakdown.why, "after  its last answer, which was to " + after,
                                  "hint   an adapter must exit with code 0 when its input ends, and not before"},
                                 breakdown.log});
  }

  AdapterOptions options_;
  WireLog log_;
  uv_loop_t loop_{};
  uv_timer_t tick_{};  // Wakes the loop, to look at the clocks.
  std::vector<Slot> slots_;
  int launched_ = 0;
  Identity identity_;
  Parting parting_;
  std::string why_abandoned_;
  bool one_lingered_ = false;
};

}  // namespace

std::unique_ptr<Subject> start_adapters(const AdapterOptions& options) {
  auto pool = std::make_unique<AdapterPool>(options);
  pool->greet();
  return pool;
}

}  // namespace tycho::conformance
