#include "conformance/runner/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// The case with the reply's answers filled in, as far as they can be read.
Case completed(const Suite& suite, Case test, const Reply& reply) {
  const Module& module = *suite.module(test.module);
  for (std::size_t step = 0; step < reply.results.size() && !is_unsupported(reply.results[step]); ++step) {
    const Value& answer = reply.results[step];
    if (!is_refusal(answer) && !misshapen_parts(module.declared.op(test.steps[step].op)->result, answer).empty()) break;
    try {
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

// Adds to the entry as it was written, so its notes, key order and picture paths stay. Answers how much it added.
std::size_t add_to_entry(Value& entry, const Case& before, const Case& after) {
  Value steps = entry["steps"];
  std::size_t added = 0;
  for (std::size_t index = 0; index < before.steps.size(); ++index) {
    if (before.steps[index].is_checked()) continue;
    const Step& step = after.steps[index];
    Value line = steps[index];
    steps.set(index, step.want ? line.set("want", store_pictures(*step.want, before.file, before.id))
                               : line.set("judge", step.judge));
    ++added;
  }
  entry.set("steps", steps);
  return added;
}

}  // namespace

int record(const Suite& suite, const std::filesystem::path& path, const AdapterOptions& adapter) {
  const std::string as_read = read_file(path);
  CaseFile file = load_case_file(suite, path);
  require_no_slips(suite, file.cases);
  const std::unique_ptr<Subject> subject = start_adapters(adapter);
  Value entries = file.document["cases"];
  std::map<std::size_t, Case> recorded;
  std::size_t added = 0, left_alone = 0;
  for (std::size_t index = 0; index < file.cases.size(); ++index) {
    const Case& test = file.cases[index];
    if (std::ranges::all_of(test.steps, &Step::is_checked)) continue;
    if (!contains(subject->identity().modules, test.module)) {
      std::cout << printable(fmt::format("LEFT OUT {}: the adapter does not list {}", test.id, test.module)) << "\n\n";
      ++left_alone;
      continue;
    }
    const Reply reply = subject->run_one(test, adapter.timeout);
    Case filled = completed(suite, test, reply);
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
  for (const auto& [index, filled] : recorded) {
    Value entry = entries[index];
    added += add_to_entry(entry, file.cases[index], filled);
    entries.set(index, entry);
  }
  if (added > 0) write_unless_changed(path, as_read, format_case_file(file.document.set("cases", entries)));
  std::cout << printable(fmt::format("{}: recorded {} from {}{}", path.string(), counted(added, "step"),
                                     subject->identity().name,
                                     left_alone > 0 ? "; left " + counted(left_alone, "case") + " alone" : ""))
            << '\n';
  return left_alone > 0 ? 1 : 0;
}

}  // namespace tycho::conformance
