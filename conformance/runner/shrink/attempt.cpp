#include "conformance/runner/shrink/attempt.hpp"

#include <algorithm>

#include "conformance/runner/drive/comparison.hpp"

namespace tycho::conformance {

Attempt attempt_of(const Suite& suite, Case test, Reply reply, void (*oracle)(Trial&)) {
  Attempt attempt{held_to_standard(std::move(test), reply), std::move(reply)};
  if (!attempt.reply.breakdown) attempt.judgement = judge_results(suite, attempt.test, attempt.reply.results, oracle);
  return attempt;
}

void thin_out(std::size_t size, const Budget& budget,
              const std::function<bool(std::size_t first, std::size_t count)>& drop) {
  for (std::size_t run = size; run > 0; run = run == 1 ? 0 : (std::min(run, size) + 1) / 2) {
    for (std::size_t first = 0; first < size && !budget.is_spent();) {
      const std::size_t count = std::min(run, size - first);
      if (drop(first, count)) {
        size -= count;
      } else {
        first += count;
      }
    }
  }
}

double hasty_timeout(double timeout, double slowest) { return std::min(timeout, std::max(0.2, 10 * slowest)); }

std::optional<std::size_t> breaking_step(Subject& subject, const Case& test, Status status, double timeout,
                                         const Budget& budget) {
  const auto breaks_within = [&](std::size_t steps) {
    Case shorter = test;
    shorter.steps.resize(steps);
    const Reply reply = subject.run_one(shorter, timeout);
    return reply.breakdown && reply.breakdown->status == status;
  };
  const std::size_t all = test.steps.size();
  std::size_t safe = 0, breaking = all;
  while (breaking - safe > 1) {
    if (budget.is_spent()) return {};
    const std::size_t middle = (safe + breaking) / 2;
    (breaks_within(middle) ? breaking : safe) = middle;
  }
  if ((breaking < all || breaks_within(all)) && (safe > 0 || !breaks_within(0))) return safe;
  return {};
}

void expect_results(const Module& module, Case& test, const std::vector<Value>& results) {
  for (std::size_t step = 0; step < test.steps.size(); ++step) expect_result(module, test, step, results);
}

}  // namespace tycho::conformance
