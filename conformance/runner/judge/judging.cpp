#include "conformance/runner/judge/judging.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// Ends a trial that needs a result which the implementation could not give.
struct Undecidable {};

std::vector<std::string> rule_if_any(const std::string& rule) {
  return rule.empty() ? std::vector<std::string>() : std::vector<std::string>{rule};
}

void judge_at_most(Trial& trial, std::size_t step, const Value& bounds) {
  for (const Member& bound : bounds.members()) {
    const Value& count = trial.result(step)[bound.key];
    if (!count.is_number() || count.as_number() > bound.value.as_number() || count.as_number() < 0) {
      trial.fail(step, "",
                 fmt::format(".{:<5} want at most {}, got {}", bound.key, to_json(bound.value), describe(count)));
    }
  }
}

void call_judge(const Suite& suite, Trial& trial, std::size_t step) {
  const Member& named = trial.test.steps[step].judge.members().at(0);
  if (named.key == "atMost") return judge_at_most(trial, step, named.value);
  if (named.key == "property") return suite.property(named.value.text("id"))->oracle(trial);
  for (const Judge& judge : suite.module(trial.test.module)->judges) {
    if (judge.name == named.key) return judge.decide(trial, step, named.value);
  }
  throw CannotRun(fmt::format("case {}, step {}: there is no judge \"{}\"", trial.test.id, step + 1, named.key));
}

void judge_step(const Suite& suite, Trial& trial, std::size_t index) {
  const Step& step = trial.test.steps[index];
  trial.raw_result(index);  // Makes this the step to blame.
  if (step.want) return trial.want(index, *step.want, "");
  if (!step.judge.is_null()) return call_judge(suite, trial, index);
  trial.result(index);
}

Finding unreadable(Trial& trial, const char* why) {
  const std::size_t step = trial.latest_step();
  return {
      .step = step,
      .lines = {fmt::format("result cannot be judged: {}", why), "got    " + describe(trial.raw_result(step), 300)}};
}

}  // namespace

const Value& Trial::raw_result(std::size_t step) {
  const Value& answer = results_.at(step);
  if (is_unsupported(answer)) throw Undecidable();
  latest_step_ = step;
  return answer;
}

const Value& Trial::result(std::size_t step) {
  const Value& answer = raw_result(step);
  if (is_refusal(answer)) fail(step, "", "result want no refusal, got " + describe(answer));
  return answer;
}

void Trial::want(std::size_t step, const Value& value, const std::string& rule) {
  std::vector<std::string> lines = differences(value, raw_result(step), test.steps[step].tolerance);
  if (!lines.empty()) throw Objection{{step, rule_if_any(rule), std::move(lines), value}};
}

void Trial::fail(std::size_t step, const std::string& rule, const std::string& message) {
  throw Objection{{step, rule_if_any(rule), split_lines(message), std::nullopt}};
}

void Trial::reached(const std::string& branch, bool when) {
  if (when) branches_.insert(branch);
}

Judgement judge_results(const Suite& suite, const Case& test, std::vector<Value> results, void (*oracle)(Trial&)) {
  Judgement judgement;
  const auto missing = std::find_if(results.begin(), results.end(), is_unsupported);
  if (missing != results.end()) {
    judgement.unsupported = missing - results.begin();
    std::fill(missing + 1, results.end(), *missing);
  }

  Trial trial(test, results);
  try {
    for (std::size_t step = 0; step < judgement.unsupported.value_or(results.size()); ++step)
      judge_step(suite, trial, step);
    judgement.by_oracle = oracle != nullptr;
    if (oracle) oracle(trial);
  } catch (const Objection& objection) {
    judgement.fault = objection.finding;
  } catch (const BadValue& error) {
    judgement.fault = unreadable(trial, error.what());
  } catch (const std::out_of_range&) {
    judgement.fault = unreadable(trial, "an index or a count in it is out of range");
  } catch (const Undecidable&) {
    // The case counts as unsupported.
  }
  judgement.branches = trial.branches();
  return judgement;
}

void expect_result(const Module& module, Case& test, std::size_t index, const std::vector<Value>& results) {
  Step& step = test.steps[index];
  if (step.want || !step.judge.is_null()) return;
  if (is_refusal(results[index])) {
    step.want = any_refusal();
    return;
  }
  if (module.judge_for) step.judge = module.judge_for(test, index, results);
  if (step.judge.is_null()) step.want = results[index];
}

}  // namespace tycho::conformance
