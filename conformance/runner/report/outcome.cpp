#include "conformance/runner/report/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/runner/drive/comparison.hpp"
#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/load/png.hpp"
#include "conformance/runner/report/text.hpp"
#include "tycho/pixels/compare.hpp"

namespace tycho::conformance {
namespace {

std::string call_text(const Step& step) {
  std::vector<std::string> args;
  for (const Value& arg : step.args.items()) args.push_back(describe(arg));
  if (args.size() > 12) args.resize(12), args.back() = "…";
  return step.op + "(" + joined(args, ", ") + ")";
}

// A long one is cut within its long members, so that every key shows.
std::string given_text(const Value& given) {
  if (std::string whole = describe(given, 700); whole.size() <= 600) return whole;
  std::vector<std::string> members;
  for (const auto& [key, value] : given.members())
    members.push_back(to_json(key) + ":" + describe(value, std::max<std::size_t>(600 / given.size(), 60)));
  return "{" + joined(members, ",") + "}";
}

// The last few calls before a step.
std::string calls_before(const Case& test, std::size_t end) {
  std::vector<std::string> calls;
  for (std::size_t width = 0; calls.size() < end && (calls.size() < 4 || width < 160) && calls.size() < 8;) {
    const std::size_t step = end - 1 - calls.size();
    const bool ends_request = step + 1 < test.steps.size() && test.steps[step + 1].starts_again();
    calls.insert(calls.begin(), call_text(test.steps[step]) + (ends_request ? ", a new start" : ""));
    width += calls.front().size();
  }
  if (calls.size() < end) calls.insert(calls.begin(), counted(end - calls.size(), "earlier step"));
  return joined(calls, ", ");
}

// The narrowest rules on offer. Of a case's rules, those that its op is known for come first.
std::vector<std::string> rules_to_blame(const Module& module, const Case& test, const Finding& finding) {
  const Step& step = test.steps[finding.step];
  if (!finding.rules.empty()) return finding.rules;
  if (!step.rules.empty()) return step.rules;
  const std::vector<std::string>& of_op = module.declared.op(step.op)->rules;
  const bool generated = test.file.empty();
  if (test.rules.empty() || (generated && !of_op.empty())) return of_op;
  std::vector<std::string> rules = test.rules;
  std::stable_partition(rules.begin(), rules.end(),
                        [&](const std::string& rule) { return rule == test.rules[0] || contains(of_op, rule); });
  return rules;
}

std::vector<FailedPicture> pictures_of(const Value& want, const Value& got, const Tolerance& tolerance) {
  const Picture wanted = picture_from(want), drawn = picture_from(got);
  std::vector<FailedPicture> pictures{{"want", encode_png(wanted), ""}};
  if (!drawn.rgba.empty()) pictures.push_back({"got", encode_png(drawn), ""});
  if (wanted.w == drawn.w && wanted.h == drawn.h) {
    pictures.push_back({"diff", encode_png(diff_picture(wanted, drawn, tolerance)), ""});
  }
  return pictures;
}

void explain(Outcome& outcome, const Module& module, const Case& test, const Finding& finding, const Value& got) {
  point_at(outcome, test, finding.step);
  outcome.lines = finding.lines;
  outcome.blamed_rules = rules_to_blame(module, test, finding);
  outcome.judged_rules = finding.rules;
  try {
    if (module.sketch) outcome.sketch = module.sketch(test, finding, got);
  } catch (const std::exception&) {
    // The result cannot be drawn, and the verdict stands without it.
  }
  outcome.symptom = finding.want ? symptom_of(*finding.want, got) : symptom_of(got);
  if (!finding.want) return;
  for (std::string& line : side_by_side(*finding.want, got, test.given["w"], test.given["h"])) {
    outcome.lines.push_back(std::move(line));
  }
  if (is_picture(*finding.want) && is_picture(got))
    outcome.pictures = pictures_of(*finding.want, got, finding.tolerance);
}

}  // namespace

void point_at(Outcome& outcome, const Case& test, std::size_t step) {
  outcome.step = step + 1;
  outcome.op = test.steps[step].op;
  outcome.call = call_text(test.steps[step]);
  outcome.after = calls_before(test, step);
}

Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply, const Judgement& judgement) {
  Outcome outcome{.id = test.id,
                  .module = test.module,
                  .note = test.note,
                  .file = test.file,
                  .rules = test.rules,
                  .seconds = reply.seconds,
                  .test = std::make_shared<Case>(test),
                  .step_count = test.steps.size()};
  for (const Step& step : test.steps) {
    for (const std::string& rule : step.rules) {
      if (!contains(outcome.rules, rule)) outcome.rules.push_back(rule);
    }
  }
  if (reply.breakdown) {
    outcome.status = reply.breakdown->status;
    outcome.lines = split_lines(reply.breakdown->why);
    outcome.log = reply.breakdown->log;
    outcome.after = calls_before(test, test.steps.size());
    outcome.blamed_rules = test.rules;
    if (reply.breakdown->step) point_at(outcome, test, *reply.breakdown->step);
  } else if (!judgement.faults.empty()) {
    outcome.status = Status::failed;
    explain(outcome, *suite.module(test.module), test, judgement.faults[0], reply.results.at(judgement.faults[0].step));
  } else if (judgement.unsupported) {
    outcome.status = Status::unsupported;
    point_at(outcome, test, *judgement.unsupported);
    const Value& why = reply.results[*judgement.unsupported]["$unsupported"];
    outcome.lines = {why.is_text() ? why.as_text().substr(0, 300) : describe(why)};
  }
  for (const Finding& fault : judgement.faults) {
    if (&fault == judgement.faults.data()) continue;
    const std::string why = fault.lines.empty() ? "" : fault.lines[0];
    outcome.later.push_back(fmt::format("step {}, {}: {}", fault.step + 1, call_text(test.steps[fault.step]), why));
  }
  outcome.later = first_few(std::move(outcome.later), 2);
  if (reply.wanted && outcome.fails_run())
    outcome.side = outcome.lines.at(0).starts_with(of_standard) ? "against" : "subject";
  if (reply.wanted && outcome.status == Status::failed)
    outcome.lines.emplace_back("hint   the want is the answer of the --against adapter, so both may obey the rules");
  if (reply.wanted) outcome.note.clear();  // It speaks of the wants that were replaced.
  outcome.found = outcome.status;
  outcome.cause = cause_of(suite, test, reply, judgement);
  outcome.pin = pin_of(test, reply, judgement);
  const Value& given = given_at(test, judgement.faults.empty() ? 0 : judgement.faults[0].step);
  if (outcome.fails_run() && given.size() > 0) outcome.given = given_text(given);
  return outcome;
}

Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply) {
  const Case held = held_to_standard(test, reply);
  return outcome_of(suite, held, reply, reply.breakdown ? Judgement() : judge_results(suite, held, reply.results));
}

std::size_t Results::asked() const {
  std::size_t all = outcomes.size() + not_run;
  for (const auto& module : left_out) all += module.second.size();
  return all;
}

std::size_t Results::count(Status status) const {
  return std::count_if(outcomes.begin(), outcomes.end(),
                       [&](const Outcome& outcome) { return outcome.status == status; });
}

bool Results::conforms() const {
  return stale.empty() && problems.empty() && count(Status::passed) + count(Status::expected) == outcomes.size();
}

}  // namespace tycho::conformance
