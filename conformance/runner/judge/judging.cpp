#include "conformance/runner/judge/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

void judge_at_most(Trial& trial, std::size_t step, const Value& bounds) {
  for (const Member& bound : bounds.members()) {
    const Value& count = trial.result(step)[bound.key];
    if (!count.is_number() || count.as_number() > bound.value.as_number() || count.as_number() < 0) {
      trial.fail(step, "",
                 fmt::format(".{:<5} want at most {}, got {}", bound.key, to_json(bound.value), describe(count)));
    }
  }
}

void judge_same_as(Trial& trial, std::size_t step, std::size_t earlier) {
  const Value& first = trial.raw_result(earlier);
  try {
    trial.want(step, first, "");
  } catch (Objection& objection) {
    const auto steps = trial.test.steps.begin();
    const bool crosses =
        std::any_of(steps + earlier + 1, steps + step + 1, [](const Step& each) { return each.fresh; });
    std::vector<std::string>& lines = objection.finding.lines;
    lines.insert(lines.begin(), fmt::format("result must be the same as that of step {}{}", earlier + 1,
                                            crosses ? ", which another process of the adapter gave" : ""));
    throw;
  }
}

// An oracle counts on the steps that its generator made, but a saved failure may have been edited.
void judge_by_oracle(Trial& trial, const Property& property) {
  try {
    property.oracle(trial);
  } catch (const std::out_of_range&) {
    throw std::runtime_error(property.id + " needs a step or a value that this case lacks");
  }
}

void judge_step(const Suite& suite, Trial& trial, const Step& step, std::size_t index) {
  trial.raw_result(index);
  if (step.want) return trial.hold_to_want(index);
  if (step.judge.is_null() || step.judge.has("notRefused")) {
    trial.result(index);
    return;
  }
  const auto& [name, parameters] = step.judge.members().at(0);
  if (name == "atMost") return judge_at_most(trial, index, parameters);
  if (name == "sameAs") return judge_same_as(trial, index, parameters.integer("step") - 1);
  if (name == "property") return judge_by_oracle(trial, *suite.property(parameters.text("id")));
  for (const Judge& judge : suite.module(trial.test.module)->judges) {
    if (judge.name == name) return judge.decide(trial, index, parameters);
  }
  throw std::logic_error("there is no judge " + name);
}

// Runs the judge of one step, or with no step the oracle, and enters what it finds.
void hear(Judgement& judgement, Trial& trial, std::optional<std::size_t> step, const std::function<void()>& judge) {
  std::optional<Finding> fault;
  try {
    return judge();
  } catch (const Objection& objection) {
    fault = objection.finding;
  } catch (const WrongAnswer& error) {
    fault = Finding{.step = trial.latest_step(), .lines = {std::string("result ") + error.what()}};
    fault->lines.push_back("got    " + describe(trial.raw_result(fault->step), 300));
  } catch (const Undecidable&) {
    // It hangs on a step that is unsupported.
  } catch (const std::exception& error) {
    // A judge may rely on the steps before its own, so it owes nothing once one of those is wrong.
    if (judgement.unproven.empty()) {
      const Case& test = trial.test;
      throw SuiteBug(
          fmt::format("{}{}case {}, step {}: its {} broke down: {}{}", test.file, test.file.empty() ? "" : ", ",
                      test.id, step.value_or(trial.latest_step()) + 1, step ? "judge" : "oracle", error.what(),
                      test.file.empty() ? "" : "\n  hint   if you wrote the case, check it against the spec first"));
    }
  }
  if (step) judgement.unproven.insert(*step);
  if (!fault) return;
  judgement.unproven.insert(fault->step);
  fault->by_oracle = !step;
  const bool is_new = std::ranges::find(judgement.faults, fault->step, &Finding::step) == judgement.faults.end();
  if (is_new && step.value_or(0) < judgement.unsupported.value_or(SIZE_MAX)) judgement.faults.push_back(*fault);
}

}  // namespace

Judgement judge_results(const Suite& suite, const Case& test, const std::vector<Value>& results,
                        void (*oracle)(Trial&)) {
  // An oracle sees a saved failure as its generator made it, without the judge that names the oracle.
  Case sent = as_sent(test, results);
  for (Step& step : sent.steps) {
    if (step.judge.has("property")) step.judge = {};
  }
  const Module& module = *suite.module(test.module);
  Judgement judgement;
  const std::size_t known = std::ranges::find_if(results, is_unsupported) - results.begin();
  std::vector<Value> trusted = results;
  if (known < results.size()) {
    judgement.unsupported = known;
    std::fill(trusted.begin() + known, trusted.end(), results[known]);
  }

  Trial trial(sent, trusted, &module.declared, module.leeways);
  for (std::size_t step = 0; step < known; ++step)
    hear(judgement, trial, step, [&] { judge_step(suite, trial, test.steps[step], step); });
  if (oracle) hear(judgement, trial, std::nullopt, [&] { oracle(trial); });
  judgement.branches = trial.branches();

  Trial rest(sent, results, &module.declared, module.leeways);
  for (std::size_t step = known; step < results.size(); ++step)
    hear(judgement, rest, step, [&] { judge_step(suite, rest, test.steps[step], step); });
  return judgement;
}

void expect_exactly(Step& step, const Value& result) { step.want = is_refusal(result) ? any_refusal() : result; }

void expect_result(const Module& module, Case& test, std::size_t index, const std::vector<Value>& results) {
  Step& step = test.steps[index];
  if (step.is_checked()) return;
  if (module.judge_for) step.judge = module.judge_for(test, index, results);
  if (step.judge.is_null()) expect_exactly(step, results[index]);
}

std::vector<std::size_t> unrecorded_steps(const Suite& suite, const Case& test) {
  if (std::ranges::none_of(test.steps, &Step::is_checked)) return {test.steps.size() - 1};
  std::set<std::size_t> pictures;
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    const Step& step = test.steps[index];
    if (step.judge.has("property")) return {};  // An oracle looks at every step.
    if (step.judge.has("sameAs")) pictures.erase(step.judge["sameAs"].integer("step") - 1);
    const bool gives_picture = suite.module(test.module)->declared.op(step.op)->result.kind == Shape::Kind::picture;
    if (gives_picture && !step.is_checked()) pictures.insert(index);
  }
  return {pictures.begin(), pictures.end()};
}

void complete_recording(const Suite& suite, Case& test) {
  for (const std::size_t step : unrecorded_steps(suite, test)) test.steps[step].judge = judge_named("notRefused");
}

}  // namespace tycho::conformance
