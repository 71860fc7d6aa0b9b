#include "conformance/runner/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conformance/runner/diagnose/diagnose.hpp"
#include "conformance/runner/drive/comparison.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/history.hpp"

namespace tycho::conformance {

std::string Invocation::with(const std::vector<std::string>& other_words) const {
  std::vector<std::string> all{program};
  all.insert(all.end(), other_words.begin(), other_words.end());
  if (!adapter.empty()) all.emplace_back("--");
  all.insert(all.end(), adapter.begin(), adapter.end());
  return shell_command(all);
}

void narrow_to_failed(std::vector<std::size_t>& chosen, const LastFailed& last,
                      const std::vector<Candidate>& candidates, Results& results) {
  const auto has_passed = [&](std::size_t index) { return !last.runs.contains(candidates[index].id); };
  if (std::ranges::all_of(chosen, has_passed)) {
    results.remarks.push_back(fmt::format("--last-failed knows of no failure, so every {} is run", results.noun));
  } else if (const std::size_t dropped = std::erase_if(chosen, has_passed); dropped > 0) {
    results.remarks.push_back(fmt::format("--last-failed leaves out {}", counted(dropped, results.noun)));
  }
}

Run::Run(const Suite& tested_by, const RunOptions& asked, Subject& right_one, const std::vector<Candidate>& candidates,
         std::vector<std::size_t>& chosen, Results results)
    : suite(tested_by),
      options(asked),
      reference(right_one),
      known(asked.expect, results.seed ? &Expectations::properties : &Expectations::cases),
      subject(asked.against.empty() ? start_adapters(asked.adapter)
                                    : start_comparison(suite, asked.against, asked.adapter)),
      recorder{suite, asked.reports, with_subject(candidates, chosen, std::move(results)), chosen.size()} {}

Results Run::with_subject(const std::vector<Candidate>& candidates, std::vector<std::size_t>& chosen,
                          Results results) const {
  results.implementation = subject->identity();
  if (subject->standard()) results.standard = *subject->standard();
  narrow_to_subject(suite, chosen, options.selection, candidates, results);
  return results;
}

std::string Run::again(std::vector<std::string> words, Level level, Status status) const {
  const auto add = [&](const char* flag, const std::string& value) { words.insert(words.end(), {flag, value}); };
  const AdapterOptions& adapter = options.adapter;
  if (!options.against.empty()) add("--against", shell_command(options.against));
  if (level == Level::lockstep) words.emplace_back("--lockstep");
  if (adapter.timeout > usual_timeout || (adapter.timeout < usual_timeout && status == Status::timeout))
    add("--timeout", fmt::format("{}", adapter.timeout));
  if (adapter.start_timeout > 0) add("--start-timeout", fmt::format("{}", adapter.start_timeout));
  if (options.reports.out != usual_out) add("--out", options.reports.out);
  return options.invocation.with(words);
}

// Answers the command that runs them.
std::string Run::save_with_history(const Case& test, const std::vector<SharedCase>& history, Outcome& outcome) const {
  std::vector<Case> cases;
  std::set<std::string> ids{test.id};
  Level level = test.level;
  for (const SharedCase& earlier : history) {
    Case& copy = cases.emplace_back(*earlier);
    if (copy.steps.empty()) {
      cases.pop_back();
      continue;
    }
    if (!ids.insert(copy.id).second) copy.id += fmt::format("#{}", cases.size());
    complete_recording(suite, copy);
    level = std::max(level, copy.level);
  }
  cases.push_back(test);
  const std::filesystem::path path = std::filesystem::path(options.reports.out) / "leaks" /
                                     fmt::format("{}-{}.json", file_name_for(outcome.id), fingerprint_of(cases));
  if (!std::filesystem::exists(path)) save_cases(cases, path);
  outcome.saved = path;
  return again({"check", "--cases", path, "--jobs", "1"}, level, outcome.found);
}

void Run::try_alone(Outcome& outcome, const Case& test, const std::vector<SharedCase>& earlier) {
  // Another bug may spoil another step of the case.
  const auto fails = [&](const Reply& reply) {
    if (reply.breakdown || is_breakdown(outcome.found)) return reply.breakdown.has_value();
    return attempt_of(suite, test, reply).judgement.unproven.contains(outcome.step.value() - 1);
  };
  const auto history = history_needed(*subject, test, earlier, options.adapter.timeout, fails);
  if (history && history->empty()) return;
  outcome.needs_earlier_cases = true;
  outcome.again = options.invocation.with(options.invocation.words);
  if (!history) {
    outcome.lines.emplace_back(
        "hint   it passes alone in a fresh adapter, and after the same cases too: the answers vary from run to run");
    return;
  }
  outcome.lines.push_back(fmt::format(
      "hint   state leaks between cases: it passes alone in a fresh adapter, and fails after {}{}",
      history->size() > 1 ? counted(history->size(), "other") + ", the last of them " : "", history->back()->id));
  try {
    outcome.again = save_with_history(test, *history, outcome);
  } catch (const CannotRun& error) {
    outcome.lines.emplace_back(error.what());
  }
}

std::string Run::mend_command() const {
  std::vector<std::string> words = options.invocation.words;
  words.emplace_back(options.expect.update ? "--accept-crashes" : "--update-expect");
  const bool names_seed =
      std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("--seed"); });
  if (const auto& seed = recorder.results.seed; seed && *seed != 1 && !names_seed)
    words.insert(words.end(), {"--seed", std::to_string(*seed)});
  return options.invocation.with(words);
}

void Run::save_shrunk(Outcome& example) const {
  recorder.write_pictures(example);
  try {
    Case test = example.shrunk.value();
    const auto path = std::filesystem::path(options.reports.out) / shrunk_folder / (file_name_for(test.id) + ".json");
    test.rules = example.blamed_rules;
    if (!std::filesystem::exists(path)) save_cases({test}, path);
    example.saved = path;
  } catch (const std::runtime_error& error) {
    example.lines.emplace_back(error.what());
  }
}

void Run::diagnose_failures(double seconds) {
  if (recorder.results.conforms()) return;
  recorder.show_progress("looking for causes");
  // A case that is known to fail would lead to its own cause.
  const KnownFailures known_cases({.path = options.expect.path, .update = true}, &Expectations::cases);
  const ChosenOps ops(suite, options.selection.ops);
  const auto may_borrow = [&](const Case& test) {
    return (test.level == Level::must || options.selection.lockstep) && ops.allow(test) && !known_cases.find(test.id);
  };
  Results& results = recorder.results;
  results.diagnoses = diagnose({{suite, *subject, reference, options.adapter.timeout}, seconds, may_borrow}, results);
  for (Diagnosis& diagnosis : results.diagnoses) {
    // A property saves its own.
    if (diagnosis.example.shrunk && !results.seed) save_shrunk(diagnosis.example);
  }
}

int Run::conclude(const std::function<void()>& work, const KnownFailures::FateOf& fate_of) {
  Results& results = recorder.results;
  try {
    work();
  } catch (const CannotRun& error) {
    recorder.break_off(error.what());
  }
  diagnose_failures(results.finished ? options.diagnose_seconds : 0);
  const Parting parting = subject->finish();
  results.problems.insert(results.problems.begin(), parting.problems.begin(), parting.problems.end());
  results.remarks.insert(results.remarks.begin(), parting.remarks.begin(), parting.remarks.end());

  known.review(results, fate_of);
  const auto is_surprise = [](const Outcome& outcome) { return !outcome.surprise.empty(); };
  const auto has_surprise = [&](const Outcome& outcome) {
    return is_surprise(outcome) || std::ranges::any_of(outcome.causes, is_surprise);
  };
  if (!results.stale.empty() || std::ranges::any_of(results.outcomes, has_surprise)) results.mend = mend_command();
  if (options.expect.update) {
    for (const std::string& line : known.save()) recorder.say(line);
  }
  try {
    update_last_failed(options.reports.out, results);
  } catch (const CannotRun& error) {
    results.remarks.push_back(std::string("--last-failed will not know of this run: ") + error.what());
  }
  return recorder.finish();
}

}  // namespace tycho::conformance
