#include "conformance/runner/shrink/reducer.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

bool is_wanted_refused(const Step& step) { return step.want && is_refusal(*step.want); }

// A call that has come to be refused shows that too much was dropped.
bool refuses_as_wanted(const Case& script, const std::vector<Value>& results) {
  for (std::size_t step = 0; step < results.size(); ++step) {
    if (is_unsupported(results[step]) || is_refusal(results[step]) != is_wanted_refused(script.steps[step]))
      return false;
  }
  return true;
}

// Where the step refers to an earlier one, that one, from 0.
std::optional<std::size_t> step_named_by(const Step& step) {
  if (step.reuse) return step.reuse->step;
  if (step.judge.has("sameAs")) return step.judge["sameAs"].integer("step") - 1;
  return {};
}

// Only the calls, and what holds of them whatever is dropped: a refusal, and that two answers are the same.
Case script_of(Case test, std::size_t steps) {
  test.steps.resize(steps);
  for (Step& step : test.steps) {
    if (!is_wanted_refused(step)) step.want.reset();
    if (!step.judge.has("sameAs")) step.judge = {};
    step.tolerance = {};  // It was stated for the whole scene.
  }
  return test;
}

// `dropped` is in order. Nothing if a step that stays refers to one that goes.
std::optional<Case> without_steps(Case test, std::span<const std::size_t> dropped) {
  std::vector<Step> steps = std::exchange(test.steps, {});
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (std::ranges::binary_search(dropped, index)) continue;
    Step& step = test.steps.emplace_back(std::move(steps[index]));
    const std::optional<std::size_t> named = step_named_by(step);
    if (!named) continue;
    if (std::ranges::binary_search(dropped, *named)) return {};
    const std::size_t now = *named - (std::ranges::lower_bound(dropped, *named) - dropped.begin());
    if (step.reuse) {
      step.reuse->step = now;
    } else {
      step.judge = judge_named("sameAs", object({{"step", now + 1}}));
    }
  }
  return test;
}

class Reducer {
 public:
  Reducer(const Bench& bench, const Module& module, Cause cause, const Budget& budget)
      : bench_(bench), module_(module), cause_(std::move(cause)), budget_(budget) {}

  std::optional<Attempt> reduce(Case script) {
    if (!begin_with(std::move(script))) return {};
    for (std::size_t before = 0; before < kept_;) {
      before = kept_;
      drop_steps();
      drop_parts();
    }
    return best_;
  }

 private:
  // Tries the script with this value in the place of the one that is being thinned.
  using Put = std::function<bool(const Value&)>;

  // The script with the wants of those steps that `is_judged` picks. Nothing if the spec no longer says what is right.
  std::optional<Case> completed(const Case& script, const std::function<bool(std::size_t)>& is_judged) const {
    const std::vector<Value> results = bench_.reference.run_one(script, bench_.timeout).results;
    if (!refuses_as_wanted(script, results)) return {};
    Case whole = script, test = script;
    expect_results(module_, whole, results);
    for (std::size_t step = 0; step < results.size(); ++step) {
      if (is_judged(step)) test.steps[step] = whole.steps[step];
    }
    if (!judge_results(bench_.suite, test, results).unproven.empty()) return {};
    return test;
  }

  std::optional<Attempt> attempt(const Case& script, const std::function<bool(std::size_t)>& is_judged) const {
    try {
      if (!slips_in(bench_.suite, script).empty()) return {};
      if (bench_.subject.standard()) {
        Attempt tried = attempt_of(bench_.suite, script, bench_.subject.run_one(script, bench_.timeout));
        return refuses_as_wanted(script, tried.reply.wanted.value()) ? std::optional(std::move(tried)) : std::nullopt;
      }
      const std::optional<Case> test = completed(script, is_judged);
      if (!test) return {};
      return attempt_of(bench_.suite, *test, bench_.subject.run_one(*test, bench_.timeout));
    } catch (const SuiteBug&) {
      return {};  // No judge promises to make sense of what is left.
    } catch (const Refusal&) {
      return {};
    } catch (const std::logic_error&) {
      return {};
    } catch (const WrongAnswer&) {
      return {};
    }
  }

  // A case may look at few of its answers. An earlier wrong one of the same op is nearer to the bug.
  bool begin_with(Case script) {
    if (cause_.status == Status::failed && script.steps.back().judge.is_null()) {
      const auto first = attempt(script, [&](std::size_t step) { return script.steps[step].op == cause_.op; });
      if (!first || first->judgement.faults.empty()) return false;
      const Finding& fault = first->judgement.faults[0];
      if (script.steps[fault.step].op != cause_.op) return false;
      script.steps.resize(fault.step + 1);
      cause_ = cause_of(bench_.suite, first->test, fault);
    }
    return keep_if_it_fails(std::move(script));
  }

  bool shows_cause(const Attempt& tried) const {
    if (is_breakdown(cause_.status)) {
      const Cause now = cause_of(bench_.suite, tried.test, tried.reply, tried.judgement);
      return now.status == cause_.status && now.place == cause_.place;
    }
    const std::vector<Finding>& faults = tried.judgement.faults;
    return !faults.empty() && faults[0].step + 1 == tried.test.steps.size() &&
           cause_of(bench_.suite, tried.test, faults[0]) == cause_;
  }

  bool keep_if_it_fails(Case script) {
    std::optional<Attempt> tried = attempt(script, [&](std::size_t step) { return step + 1 == script.steps.size(); });
    if (!tried || !shows_cause(*tried)) return false;
    script_ = std::move(script);
    best_ = std::move(tried);
    ++kept_;
    return true;
  }

  std::vector<std::size_t> droppable_steps() const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index + 1 < script_.steps.size(); ++index) {
      const Step& step = script_.steps[index];
      if (!step.starts_again() && !contains(module_.framing_ops, step.op)) indexes.push_back(index);
    }
    return indexes;
  }

  void drop_steps() {
    thin_out(droppable_steps().size(), budget_, [&](std::size_t first, std::size_t count) {
      const std::vector<std::size_t> droppable = droppable_steps();
      std::optional<Case> shorter = without_steps(script_, std::span(droppable).subspan(first, count));
      return shorter && keep_if_it_fails(std::move(*shorter));
    });
  }

  void drop_parts() {
    const auto thin_part = [&](const std::function<Value&(Case&)>& part_of, bool is_arguments) {
      const Put put = [&](const Value& smaller) {
        Case script = script_;
        part_of(script) = smaller;
        return keep_if_it_fails(std::move(script));
      };
      Value part = part_of(script_);
      is_arguments ? thin_arguments(part, put) : thin(part, put);
    };
    thin_part([](Case& script) -> Value& { return script.given; }, false);
    for (std::size_t step = script_.steps.size(); step-- > 0;) {
      // A call that must be refused may be so for any part of it.
      if (is_wanted_refused(script_.steps[step]) || script_.steps[step].reuse) continue;
      thin_part([step](Case& script) -> Value& { return script.steps[step].args; }, true);
    }
  }

  void thin_arguments(Value& args, const Put& put) {
    while (args.size() > 0 && !budget_.is_spent()) {
      const Value fewer(std::vector<Value>(args.items().begin(), args.items().end() - 1));
      if (!put(fewer)) break;
      args = fewer;
    }
    thin_each_part(args, put);
  }

  void thin(Value& value, const Put& put) {
    if (is_picture(value)) return;
    if (value.is_object()) {
      drop_runs<Member>(value, value.members(), put);
    } else if (value.is_list() && !std::ranges::any_of(value.items(), &Value::is_number)) {
      drop_runs<Value>(value, value.items(), put);  // Among numbers, an item's place is its meaning.
    }
    thin_each_part(value, put);
  }

  template <typename Part>
  void drop_runs(Value& value, std::vector<Part> parts, const Put& put) {
    thin_out(parts.size(), budget_, [&](std::size_t first, std::size_t count) {
      std::vector<Part> fewer = parts;
      fewer.erase(fewer.begin() + first, fewer.begin() + first + count);
      if (!put(Value(fewer))) return false;
      parts = std::move(fewer);
      return true;
    });
    value = Value(std::move(parts));
  }

  void thin_each_part(Value& whole, const Put& put) {
    for (std::size_t index = 0; index < whole.size() && !budget_.is_spent(); ++index) {
      const std::string name = whole.is_object() ? whole.members()[index].key : "";
      const Value::Key key = whole.is_object() ? Value::Key(name) : Value::Key(index);
      Value part = whole[key];
      if (part.size() == 0) continue;
      thin(part, [&](const Value& smaller) { return put(Value(whole).set(key, smaller)); });
      whole.set(key, part);
    }
  }

  const Bench& bench_;
  const Module& module_;
  Cause cause_;
  const Budget& budget_;
  Case script_;
  std::optional<Attempt> best_;
  std::size_t kept_ = 0;  // How many candidates have been kept.
};

}  // namespace

std::optional<Attempt> reduced(const Bench& bench, const Case& test, std::size_t step, const Cause& cause,
                               const Budget& budget) {
  if (budget.is_spent()) return {};
  return Reducer(bench, *bench.suite.module(test.module), cause, budget).reduce(script_of(test, step + 1));
}

}  // namespace tycho::conformance
