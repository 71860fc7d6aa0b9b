#include "conformance/runner/shrink/prover.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/generator.hpp"

namespace tycho::conformance {

Status Prover::Attempt::status() const {
  if (reply.breakdown) return reply.breakdown->status;
  return judgement.fault ? Status::failed : judgement.unsupported ? Status::unsupported : Status::passed;
}

Prover::Prover(const Suite& suite, const Property& property, Subject& subject, Subject& reference, ProofOptions options)
    : suite_(suite),
      property_(property),
      subject_(subject),
      reference_(reference),
      options_(options),
      outcome_{.id = property.id, .module = property.module(), .rules = property.rules} {
  for (const std::string& branch : property.branches) outcome_.branches[branch] = 0;
}

Case Prover::with_expectations(Case test) const {
  if (!property_.against_reference) return test;
  const std::vector<Value> results = reference_.run_one(test, options_.timeout).results;
  for (std::size_t step = 0; step < test.steps.size(); ++step)
    expect_result(*suite_.module(test.module), test, step, results);
  return test;
}

Prover::Attempt Prover::judged(Case test, Reply reply) const {
  Judgement judgement = reply.breakdown ? Judgement() : judge_results(suite_, test, reply.results, property_.oracle);
  return {std::move(test), std::move(reply), std::move(judgement)};
}

Prover::Attempt Prover::attempt(const Case& test, double timeout) const {
  return judged(test, subject_.run_one(test, timeout));
}

void Prover::run(std::size_t count) {
  if (refuted()) return;
  const std::size_t first = outcome_.runs;
  std::map<std::size_t, Case> in_hand;
  // Replies come in any order, so the earliest failure is known only when all that were begun are in.
  std::map<std::size_t, Attempt> failures;
  const auto case_at = [&](std::size_t index) -> const Case& {
    return in_hand[index] = with_expectations(generate_case(property_, options_.seed, first + index));
  };
  const auto on_reply = [&](std::size_t index, Reply reply) {
    Attempt done = judged(std::move(in_hand.extract(index).mapped()), std::move(reply));
    outcome_.seconds += done.reply.seconds;
    if (done.status() != Status::passed && done.status() != Status::unsupported) {
      failures.emplace(first + index, std::move(done));
      return false;
    }
    slowest_ = std::max(slowest_, done.reply.seconds);
    for (const std::string& branch : done.judgement.branches) ++outcome_.branches[branch];
    if (done.status() == Status::unsupported && first + index < first_unsupported_.value_or(SIZE_MAX)) {
      first_unsupported_ = first + index;
      report(done);
    }
    return true;
  };
  subject_.run(count, case_at, on_reply, options_.timeout);
  outcome_.runs += count;
  if (!failures.empty()) refute(failures.begin()->first, std::move(failures.begin()->second));
}

void Prover::report(const Attempt& attempt) {
  Outcome fresh = outcome_of(suite_, attempt.test, attempt.reply, attempt.judgement);
  fresh.rules = property_.rules;
  fresh.seconds = outcome_.seconds;
  fresh.runs = outcome_.runs;
  fresh.branches = std::move(outcome_.branches);
  outcome_ = std::move(fresh);
}

void Prover::refute(std::size_t run, Attempt failure) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(options_.shrink_seconds);
  const Attempt original = failure;
  // Each hang costs a whole timeout, so shrinking one uses a short timeout, and the result is confirmed.
  const bool hangs = failure.status() == Status::timeout;
  const double timeout = hangs ? std::min(options_.timeout, std::max(0.1, 10 * slowest_)) : options_.timeout;
  const auto still_fails = [&](const Case& candidate) {
    Attempt tried = attempt(with_expectations(candidate), timeout);
    if (tried.status() != original.status()) return false;
    failure = std::move(tried);
    return true;
  };
  bool finished = shrink_case(property_, options_.seed, run, still_fails, [&] { return Clock::now() < deadline; });
  // A crash or a hang names no step, so the closing steps that every script has are cut until it is the last.
  while (failure.reply.breakdown && property_.against_reference && failure.test.steps.size() > 1 &&
         Clock::now() < deadline) {
    Case shorter = failure.test;
    shorter.steps.pop_back();
    if (!still_fails(shorter)) break;
  }
  if (hangs && timeout < options_.timeout) failure = attempt(failure.test, options_.timeout);
  if (failure.status() != original.status()) {
    failure = original;
    finished = false;
  }
  // What follows a wrong `want` cannot matter to it.
  const std::optional<Finding>& fault = failure.judgement.fault;
  if (fault && !failure.judgement.by_oracle && failure.test.steps[fault->step].want)
    failure.test.steps.resize(fault->step + 1);

  report(failure);
  outcome_.runs = run + 1;
  outcome_.branches.clear();
  outcome_.origin = fmt::format("with --seed {}, in run {}; shrunk from {} to {}{}", options_.seed, run + 1,
                                counted(original.test.steps.size(), "step"), failure.test.steps.size(),
                                finished ? "" : " before --shrink-time ran out");
  outcome_.shrunk = replayable(failure);
}

Case Prover::replayable(const Attempt& failure) const {
  Case test = failure.test;
  const Value names_property = object({{"property", object({{"id", property_.id}})}});
  test.id = fmt::format("{}-seed-{}", property_.id, options_.seed);
  test.note = fmt::format("Found by the property {}, {}.", property_.id, outcome_.origin);
  test.rules = outcome_.blamed_rules;
  if (failure.judgement.fault && !failure.judgement.by_oracle) return test;
  if (!property_.oracle || (property_.against_reference && !failure.judgement.fault)) return test;
  Step& step = failure.judgement.fault ? test.steps[failure.judgement.fault->step] : test.steps.back();
  step.want.reset();
  step.judge = names_property;
  return test;
}

}  // namespace tycho::conformance
