#include "conformance/runner/shrink/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/generator.hpp"

namespace tycho::conformance {
namespace {

// Each breakdown costs several restarts, and a hang whole timeouts as well. So a property stops after 24 crashes or 3
// hangs.
constexpr std::size_t crash_cost = 1, hang_cost = 8, breakdown_budget = 24;
constexpr std::size_t runs_a_batch = 1000;

// In a comparison, only the generator is used.
Property scripts_of(const Property& property) {
  return {.id = property.id, .rules = property.rules, .level = property.level, .generate = property.generate};
}

}  // namespace

Case stored_case(const Suite& suite, const Property& property, Case test, const Judgement& judgement) {
  const Finding* fault = judgement.faults.empty() ? nullptr : judgement.faults.data();
  if (fault ? fault->by_oracle : property.oracle && !property.against_reference) {
    // Any step can name the oracle, so one is chosen that has nothing to lose.
    std::size_t index = fault ? fault->step : test.steps.size() - 1;
    const auto unchecked = std::ranges::find(test.steps, false, &Step::is_checked);
    if (test.steps[index].is_checked() && unchecked != test.steps.end()) index = unchecked - test.steps.begin();
    if (Step& step = test.steps[index]; fault || !step.is_checked()) {
      step.want.reset();
      step.judge = judge_named("property", object({{"id", property.id}}));
    }
  }
  complete_recording(suite, test);
  test.id = property.id + "-" + fingerprint_of({test});
  return test;
}

Prover::Prover(const Suite& suite, const Property& property, Subject& subject, Subject& reference, ProofOptions options)
    : suite_(suite),
      property_(subject.standard() ? scripts_of(property) : property),
      subject_(subject),
      reference_(reference),
      options_(std::move(options)),
      tally_{.id = property.id, .module = property.module(), .rules = property.rules} {
  for (const std::string& branch : property_.branches) tally_.branches[branch] = 0;
}

// A generated case, checked, and with the reference's answers where the property wants them.
Case Prover::completed(Case test) const {
  if (const std::vector<Slip> slips = slips_in(suite_, test); !slips.empty())
    throw SuiteBug("a generator made a malformed call: " + slips[0].text);
  if (!property_.against_reference) return test;
  try {
    expect_results(*suite_.module(test.module), test, reference_.run_one(test, options_.timeout).results);
  } catch (const std::exception& error) {
    throw SuiteBug(fmt::format("{} cannot say what is right: {}", property_.id, error.what()));
  }
  return test;
}

Attempt Prover::judged(Case test, Reply reply, bool by_oracle) const {
  return attempt_of(suite_, std::move(test), std::move(reply), by_oracle ? property_.oracle : nullptr);
}

double Prover::timeout_for(Status experiment_on) const {
  return experiment_on == Status::timeout ? hasty_timeout(options_.timeout, slowest_) : options_.timeout;
}

// The step is a part of the cause, and so of what the expectations excuse. No clock may decide it.
void Prover::locate_breakdown(Attempt& attempt) const {
  std::optional<Breakdown>& broken = attempt.reply.breakdown;
  if (!broken || broken->step) return;
  broken->step = breaking_step(subject_, attempt.test, broken->status, timeout_for(broken->status),
                               Budget(std::numeric_limits<double>::infinity()));
}

// A fault that follows another may be its mere consequence, so it counts only for an op of which no fault is known.
std::optional<Cause> Prover::new_cause_in(const Attempt& attempt) const {
  const Judgement& judgement = attempt.judgement;
  const Cause first = cause_of(suite_, attempt.test, attempt.reply, judgement);
  if (first.status == Status::passed) return {};
  if (!known_.contains(first)) return first;
  for (const Finding& fault : judgement.faults) {
    Cause cause = cause_of(suite_, attempt.test, fault);
    const auto is_of_op = [&](const Cause& known) { return known.status == Status::failed && known.op == cause.op; };
    if (std::ranges::none_of(known_, is_of_op)) return cause;
  }
  if (!judgement.unsupported) return {};
  const Cause missing{Status::unsupported, attempt.test.steps[*judgement.unsupported].op};
  return known_.contains(missing) ? std::nullopt : std::optional(missing);
}

// Whether the attempt shows the cause. If so, that becomes the one that its outcome tells of.
bool Prover::bring_forward(Attempt& attempt, const Cause& cause) const {
  Judgement& judgement = attempt.judgement;
  const auto fault = std::ranges::find(judgement.faults, cause,
                                       [&](const Finding& each) { return cause_of(suite_, attempt.test, each); });
  if (fault != judgement.faults.end()) std::rotate(judgement.faults.begin(), fault, fault + 1);
  if (cause.status == Status::unsupported && judgement.unsupported &&
      attempt.test.steps[*judgement.unsupported].op == cause.op)
    judgement.faults.clear();
  return cause_of(suite_, attempt.test, attempt.reply, judgement) == cause;
}

void Prover::pass_over(std::size_t run, std::size_t Outcome::*count) {
  ++(tally_.*count);
  unjudged_[run] = count;
}

// Replies come in any order, so the earliest news is known only when all that were begun are in.
void Prover::run_until_news(std::size_t end) {
  end = std::min(end, tally_.runs + runs_a_batch);
  std::vector<std::size_t> runs;
  for (std::size_t run = tally_.runs; run < end; ++run) {
    if (options_.ops.are_all() || may_run(generate_case(property_, options_.seed, run))) runs.push_back(run);
  }
  unjudged_.clear();
  const auto skip_to = [&](std::size_t run) {
    while (tally_.runs < run) pass_over(tally_.runs++, &Outcome::runs_left_out);
  };
  std::map<std::size_t, Case> in_hand;
  const auto case_at = [&](std::size_t index) -> const Case& {
    skip_to(runs[index]);
    return in_hand[index] = completed(generate_case(property_, options_.seed, tally_.runs++));
  };
  const auto on_reply = [&](std::size_t index, Reply reply) {
    Attempt done = judged(std::move(in_hand.extract(index).mapped()), std::move(reply), true);
    tally_.seconds += done.reply.seconds;
    for (const std::string& branch : done.judgement.branches) ++tally_.branches[branch];
    if (!done.reply.breakdown) slowest_ = std::max(slowest_, done.reply.seconds);
    if (done.judgement.unsupported && done.judgement.faults.empty()) pass_over(runs[index], &Outcome::runs_unsupported);
    if (done.reply.breakdown || new_cause_in(done)) news_.emplace(runs[index], std::move(done));
    return news_.empty();
  };
  subject_.run(runs.size(), case_at, on_reply, options_.timeout);
  if (news_.empty()) skip_to(end);
}

std::optional<Failure> Prover::next_failure(std::size_t end) {
  while (stopped_.empty() && (!news_.empty() || tally_.runs < end)) {
    if (news_.empty()) run_until_news(end);
    if (news_.empty()) continue;
    const std::size_t run = news_.begin()->first;
    Attempt attempt = news_.begin()->second;
    locate_breakdown(attempt);
    const std::optional<Cause> cause = new_cause_in(attempt);
    if (!cause || attempt.reply.breakdown) news_.erase(run);
    if (attempt.reply.breakdown)
      breakdown_cost_ += attempt.reply.breakdown->status == Status::timeout ? hang_cost : crash_cost;
    if (breakdown_cost_ >= breakdown_budget) {
      tally_.runs = run + 1;
      for (const auto& [later, count] : unjudged_) tally_.*count -= later > run ? 1 : 0;
      stop(fmt::format("{} stopped after {}, as the adapter crashed or hung too often", property_.id,
                       counted(run + 1, "run")));
    }
    if (!cause) continue;
    know(*cause);
    bring_forward(attempt, *cause);
    return Failure{*cause, std::move(attempt), run, fmt::format("with --seed {}, in run {}", options_.seed, run + 1)};
  }
  return {};
}

void Prover::stop(const std::string& why) {
  stopped_ = why;
  news_.clear();
  tally_.branches.clear();  // How many later runs were begun depends on --jobs.
}

Failure Prover::shrunk(Failure failure, double seconds) const {
  const Budget budget(seconds);
  const Attempt original = failure.attempt;
  const double timeout = timeout_for(failure.cause.status);
  const auto still_fails = [&](const Case& candidate) {
    if (!may_run(candidate)) return false;
    const Case test = completed(candidate);
    Attempt tried = judged(test, subject_.run_one(test, timeout), true);
    if (tried.reply.breakdown && tried.reply.breakdown->status == failure.cause.status) locate_breakdown(tried);
    if (!bring_forward(tried, failure.cause)) return false;
    failure.attempt = std::move(tried);
    return true;
  };
  bool finished = shrink_case(property_, options_.seed, failure.run, still_fails, [&] { return !budget.is_spent(); });
  if (timeout < options_.timeout) {
    const Reply patient = subject_.run_one(failure.attempt.test, options_.timeout);
    if (patient.breakdown && patient.breakdown->status == Status::timeout) {
      failure.attempt.reply.breakdown.value().why = patient.breakdown->why;
    } else {
      failure.attempt = original;
      finished = false;
    }
  }

  // What follows a wrong want, or a breakdown in a script of plain calls, cannot matter to it.
  auto& [test, reply, judgement] = failure.attempt;
  const Finding* fault = judgement.faults.empty() ? nullptr : judgement.faults.data();
  std::size_t kept = test.steps.size();
  if (reply.breakdown && property_.against_reference) kept = reply.breakdown->step.value_or(kept - 1) + 1;
  if (fault && !fault->by_oracle && test.steps[fault->step].want) kept = fault->step + 1;
  if (kept < test.steps.size()) {
    test.steps.resize(kept);
    if (!reply.breakdown) reply.results.resize(kept);
    failure.attempt = judged(test, reply, false);
    bring_forward(failure.attempt, failure.cause);
  }
  const std::size_t before = original.test.steps.size(), after = failure.attempt.test.steps.size();
  failure.origin += "; shrunk" + (after < before ? fmt::format(" from {} to {}", counted(before, "step"), after) : "");
  if (!finished) failure.origin += " before --shrink-time ran out";
  return failure;
}

Outcome Prover::outcome_for(const Failure& failure) const {
  const auto& [test, reply, judgement] = failure.attempt;
  Outcome outcome = outcome_of(suite_, test, reply, judgement);
  outcome.rules = property_.rules;
  outcome.origin = failure.origin;

  Case stored = stored_case(suite_, property_, test, judgement);
  stored.note = fmt::format("Found by the property {}, {}.", property_.id, failure.origin);
  stored.rules = outcome.blamed_rules;

  // The pin is of the stored case, since that is what a later run replays.
  Attempt replayed = judged(stored, reply, false);
  bring_forward(replayed, failure.cause);
  outcome.pin = pin_of(stored, reply, replayed.judgement);
  outcome.shrunk = std::move(stored);
  return outcome;
}

Outcome Prover::replay(const Case& stored, const Cause& cause) const {
  Attempt attempt = judged(stored, subject_.run_one(stored, options_.timeout), false);
  locate_breakdown(attempt);
  bring_forward(attempt, cause);
  Outcome outcome = outcome_of(suite_, stored, attempt.reply, attempt.judgement);
  outcome.id = property_.id;
  outcome.shrunk = stored;
  return outcome;
}

}  // namespace tycho::conformance
