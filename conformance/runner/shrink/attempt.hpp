#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "conformance/runner/drive/subject.hpp"
#include "conformance/runner/judge/judging.hpp"

// What the experiments on a failure share.
namespace tycho::conformance {

// A case, the subject's reply, and what the judges made of it.
struct Attempt {
  Case test;
  Reply reply;
  Judgement judgement;
};

// Judges the reply by the case's wants and judges and by the oracle, if there is one. In a comparison, the case gets
// the standard's answers as its wants first.
Attempt attempt_of(const Suite& suite, Case test, Reply reply, void (*oracle)(Trial&) = nullptr);

// Time for experiments. One that has begun is finished.
class Budget {
 public:
  explicit Budget(double seconds) : end_(Clock::now() + std::chrono::duration<double>(seconds)) {}
  double seconds_left() const { return std::chrono::duration<double>(end_ - Clock::now()).count(); }
  bool is_spent() const { return seconds_left() <= 0; }

 private:
  using Clock = std::chrono::steady_clock;
  std::chrono::time_point<Clock, std::chrono::duration<double>> end_;
};

// Tries to drop all of `size` items, then halves of them, then quarters, and so on down to single ones. `drop` answers
// whether the failure survives without that run of the items now left, and if so leaves them out.
void thin_out(std::size_t size, const Budget& budget,
              const std::function<bool(std::size_t first, std::size_t count)>& drop);

// For experiments on a hang, each of which would cost a whole timeout. `slowest` is of the replies that did come.
double hasty_timeout(double timeout, double slowest);

// The step, from 0, at which the case breaks down with that status, found by halving. It is unknown if the `given` is
// enough, if the whole case does not break down again, or if the budget is spent.
std::optional<std::size_t> breaking_step(Subject& subject, const Case& test, Status status, double timeout,
                                         const Budget& budget);

// Gives each step that has no want or judge what the reference's results make right.
void expect_results(const Module& module, Case& test, const std::vector<Value>& results);

}  // namespace tycho::conformance
