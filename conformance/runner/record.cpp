#include "conformance/runner/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <set>

#include "conformance/runner/judge/compare.hpp"
#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/judge/tolerance.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// A want stays a want. A judge makes way only if `record` would write one for that op: another, such as `sameAs` or a
// test of chance, is the writer's own claim.
void record_again(const Module& module, Case& test, std::size_t index, const std::vector<Value>& results) {
  Step& step = test.steps[index];
  if (step.want) return expect_exactly(step, results[index]);
  if (step.judge.is_null() || !module.judge_for) return;
  const Value now = module.judge_for(test, index, results);
  const auto is_named = [&](const Judge& judge) { return step.judge.has(judge.name); };
  // With no judge for it now, the answer has become the only right one, as when a walk is walled off.
  if (now.is_null() ? std::ranges::any_of(module.judges, is_named) : step.judge.has(now.members()[0].key))
    step.judge = {};
}

// The case with the reply's answers filled in, as far as they can be read.
Case completed(const Suite& suite, Case test, const Reply& reply, const RecordOptions& options) {
  const Module& module = *suite.module(test.module);
  for (std::size_t step = 0; step < reply.results.size() && !is_unsupported(reply.results[step]); ++step) {
    const Value& answer = reply.results[step];
    if (!is_refusal(answer) && !misshapen_parts(module.declared.op(test.steps[step].op)->result, answer).empty()) break;
    try {
      if (options.again) record_again(module, test, step, reply.results);
      if (options.exact && !test.steps[step].is_checked()) expect_exactly(test.steps[step], answer);
      expect_result(module, test, step, reply.results);
    } catch (const std::exception& error) {
      throw CannotRun(fmt::format("{}, case {}, step {}: cannot record the answer: {}", test.file, test.id, step + 1,
                                  error.what()));
    }
    const Step& filled = test.steps[step];
    if (!filled.tolerance.is_null() && filled.want && !is_picture(*filled.want)) {
      throw CannotRun(fmt::format("{}, case {}, step {}: it has a tolerance, but the answer is no picture", test.file,
                                  test.id, step + 1));
    }
  }
  return test;
}

// Each pixel that is not masked.
Tolerance exactly(Step step) {
  step.tolerance = object({{"tone", 0}});
  return stated_tolerance(step);
}

// Changes the entry as it was written, so its notes, key order and picture paths stay. Answers how many steps were new,
// and adds the lines that tell of those that changed.
std::size_t enter(Value& entry, const Case& before, const Case& after, std::vector<std::string>& changes) {
  Value steps = entry["steps"];
  std::size_t added = 0;
  for (std::size_t index = 0; index < before.steps.size(); ++index) {
    const Step &old = before.steps[index], &step = after.steps[index];
    if (old.want == step.want && old.judge == step.judge) continue;
    if (old.want && step.want && differences(*old.want, *step.want, exactly(old)).empty()) continue;
    const Value was = steps[index];
    Value line = was;
    step.want ? line.erase("judge").set("want", store_pictures(*step.want, before.file, before.id))
              : line.set("judge", step.judge);
    steps.set(index, line);
    if (!old.is_checked()) {
      ++added;
      continue;
    }
    changes.push_back(fmt::format("CHANGED {}, step {}: {}", before.id, index + 1, step.op));
    const auto text_of = [](const Value& written) {
      if (written["want"].has("$png")) return written["want"].text("$png");
      return written.has("judge") ? "the judge " + describe(written["judge"], 200) : describe(written["want"], 200);
    };
    changes.insert(changes.end(), {"  was    " + text_of(was), "  now    " + text_of(line)});
    if (old.want && step.want &&
        (is_picture(*old.want) || std::max(to_json(*old.want).size(), to_json(*step.want).size()) > 60)) {
      for (const std::string& part : first_few(differences(*old.want, *step.want, exactly(old)), 2))
        changes.push_back("  " + part);
    }
  }
  entry.set("steps", steps);
  return added;
}

// A copy is known by its ids.
void require_not_the_suites(const Suite& suite, const std::vector<Case>& cases) {
  std::set<std::string> ids;
  for (const Case& test : load_cases(suite, {}, WantedPictures::unread).cases) ids.insert(test.id);
  for (const Case& test : cases) {
    if (!ids.contains(test.id)) continue;
    throw CannotRun(
        fmt::format("{}, case {}: it is the suite's own, so --again does not record over it\n"
                    "  hint   to make a case of yours from it, give it another id",
                    test.file, test.id));
  }
}

}  // namespace

int record(const Suite& suite, const RecordOptions& options) {
  const std::filesystem::path path = options.file;
  const std::string as_read = read_file(path);
  CaseFile file = load_case_file(suite, path);
  if (options.again) require_not_the_suites(suite, file.cases);
  require_no_slips(suite, file.cases);
  const std::unique_ptr<Subject> subject = start_adapters(options.adapter);
  Value entries = file.document["cases"];
  std::map<std::size_t, Case> recorded;
  std::size_t added = 0, left_alone = 0;
  for (std::size_t index = 0; index < file.cases.size(); ++index) {
    const Case& test = file.cases[index];
    if (!options.again && std::ranges::all_of(test.steps, &Step::is_checked)) continue;
    if (!contains(subject->identity().modules, test.module)) {
      std::cout << printable(fmt::format("LEFT OUT {}: the adapter does not list {}", test.id, test.module)) << "\n\n";
      ++left_alone;
      continue;
    }
    const Reply reply = subject->run_one(test, options.adapter.timeout);
    Case filled = completed(suite, test, reply, options);
    const Outcome outcome = outcome_of(suite, filled, reply);
    if (outcome.fails_run()) {
      std::cout << failure_report(suite, outcome) << '\n';
      ++left_alone;
      continue;
    }
    recorded.emplace(index, std::move(filled));
  }
  // The answers of an adapter that ends badly are not worth keeping.
  for (const Problem& problem : subject->finish().problems) {
    std::cout << problem_report(problem) << '\n';
    left_alone += std::max<std::size_t>(std::exchange(recorded, {}).size(), 1);
  }
  if (!recorded.empty()) require_unchanged(path, as_read);
  std::vector<std::string> changes;
  for (const auto& [index, filled] : recorded) {
    Value entry = entries[index];
    added += enter(entry, file.cases[index], filled, changes);
    entries.set(index, entry);
  }
  if (added > 0 || !changes.empty())
    write_unless_changed(path, as_read, format_case_file(file.document.set("cases", entries)));
  for (const std::string& line : changes) std::cout << printable(line) << '\n';
  const auto changed = std::ranges::count_if(changes, [](const std::string& line) { return !line.starts_with(' '); });
  std::cout << printable(fmt::format(
                   "{}: recorded {}{} from {}{}", path.string(), counted(added, options.again ? "new step" : "step"),
                   options.again ? fmt::format(" and changed {}", changed) : "", subject->identity().name,
                   left_alone > 0 ? "; left " + counted(left_alone, "case") + " alone" : ""))
            << '\n';
  return left_alone > 0 ? 1 : 0;
}

}  // namespace tycho::conformance
