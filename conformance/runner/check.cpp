#include "conformance/runner/check.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <set>

#include "conformance/runner/census.hpp"
#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/attempt.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// Trying a failure alone, or finding the step of a crash, costs starts of the adapter. One bug can fail a thousand
// cases.
constexpr std::chrono::seconds time_to_try_alone{10};

// A request that needs an earlier answer cannot be told beforehand.
void print_requests(const Case& test) {
  if (std::ranges::any_of(test.steps, [](const Step& step) { return step.reuse.has_value(); })) {
    std::cout << protocol::to_ascii_json(request_for(test)) << '\n';
    return;
  }
  for (std::size_t step = 0; step < test.steps.size(); ++step) {
    if (step == 0 || test.steps[step].starts_again())
      std::cout << protocol::to_ascii_json(request_for(test, step)) << '\n';
  }
}

class Checker {
 public:
  Checker(Run& run, const CheckOptions& options, std::vector<Case> cases)
      : run_(run), options_(options), cases_(std::move(cases)) {}

  // A failure is tried alone as soon as the cases in hand are in, so that it is printed while the run goes on.
  void check_all() {
    for (std::size_t first = 0; first < cases_.size() && !must_stop_; first = begun_) {
      const auto case_at = [&](std::size_t) -> const Case& { return cases_[begun_++]; };
      const auto on_reply = [&](std::size_t offset, Reply reply) {
        take(first + offset, std::move(reply));
        return untried_.empty() && !must_stop_;
      };
      try {
        run_.subject->run(cases_.size() - first, case_at, on_reply, options_.adapter.timeout);
        try_each_alone();
      } catch (const CannotRun&) {
        for (auto& [index, failure] : untried_) run_.recorder.add(index, std::move(failure.outcome));
        throw;
      }
    }
  }

 private:
  struct Untried {
    Outcome outcome;
    std::vector<SharedCase> earlier;
  };

  void mark_if_unrecorded(Outcome& outcome, const Case& test) const {
    const std::vector<std::size_t> steps = unrecorded_steps(run_.suite, test);
    if (steps.empty() || outcome.status != Status::passed) return;
    const bool wants_nothing = std::ranges::none_of(test.steps, &Step::is_checked);
    outcome.status = outcome.found = Status::unrecorded;
    point_at(outcome, test, steps[0]);
    outcome.lines = {
        std::string(wants_nothing ? "no step has a want or a judge" : "it returns a picture and wants none") +
            ", so the case has not been recorded yet",
        "record " + shell_command({options_.invocation.program, "record", test.file}),
        R"(hint   if it must only not be refused, give the step "judge": {"notRefused": {}})"};
  }

  void take(std::size_t index, Reply reply) {
    const Case& test = cases_[index];
    Outcome outcome = outcome_of(run_.suite, test, reply);
    mark_if_unrecorded(outcome, *outcome.test);
    run_.known.apply_to_case(outcome);
    if (!reply.breakdown) slowest_ = std::max(slowest_, reply.seconds);
    if (outcome.fails_run()) {
      must_stop_ = options_.reports.fail_fast;
      std::vector<std::string> words{"check", "--only", test.id};
      if (!options_.cases.empty()) words.insert(words.begin() + 1, {"--cases", test.file});
      if (!outcome.surprise.empty() && !options_.expect.update)
        words.insert(words.end(), {"--expect", options_.expect.path});
      outcome.again = run_.again(words, test.level, outcome.found);
    }
    const bool needs_trying =
        is_breakdown(outcome.status) || (outcome.status == Status::failed && !reply.earlier.empty());
    if (!needs_trying) return run_.recorder.add(index, std::move(outcome));
    // Once a few of a kind have failed alone, there is no need to doubt the others, which are not even printed.
    const bool is_settled =
        options_.reports.by_cause && !state_leaks_ && !reply.breakdown && tried_[outcome.cause] >= 3;
    if (spent_trying_ < time_to_try_alone && !is_settled) {
      ++tried_[outcome.cause];
      untried_.emplace(index, Untried{std::move(outcome), std::move(reply.earlier)});
      return;
    }
    if (state_leaks_) outcome.again = options_.invocation.with(options_.invocation.words);
    run_.recorder.add(index, std::move(outcome));
  }

  // Answers whether it was found.
  bool find_breaking_step(Outcome& outcome, const Case& test) {
    const double patient = options_.adapter.timeout;
    const Budget budget(std::min(options_.diagnose_seconds, time_to_try_alone.count() / 2.0));
    if (!is_breakdown(outcome.found) || budget.is_spent()) return false;
    const double timeout = outcome.found == Status::timeout ? std::min(hasty_timeout(patient, slowest_), 1.0) : patient;
    const std::optional<std::size_t> step = breaking_step(*run_.subject, test, outcome.found, timeout, budget);
    if (step) point_at(outcome, test, *step);
    return step.has_value();
  }

  void try_alone(Outcome& outcome, const Case& test, const std::vector<SharedCase>& earlier) {
    // A hang is found again sooner step by step than by waiting it out.
    const bool hangs = outcome.found == Status::timeout;
    if (hangs && find_breaking_step(outcome, test)) return;
    run_.try_alone(outcome, test, earlier);
    if (!hangs && !outcome.needs_earlier_cases) find_breaking_step(outcome, test);
  }

  void try_each_alone() {
    const auto start = Clock::now();
    while (!untried_.empty()) {
      auto& [index, failure] = *untried_.begin();
      try_alone(failure.outcome, *failure.outcome.test, failure.earlier);
      state_leaks_ = state_leaks_ || failure.outcome.needs_earlier_cases;
      run_.recorder.add(index, std::move(failure.outcome));
      untried_.erase(untried_.begin());
    }
    spent_trying_ += Clock::now() - start;
  }

  Run& run_;
  const CheckOptions& options_;
  std::vector<Case> cases_;
  std::size_t begun_ = 0;
  std::map<std::size_t, Untried> untried_;
  std::map<Cause, int> tried_;
  Clock::duration spent_trying_{};
  double slowest_ = 0;
  bool state_leaks_ = false, must_stop_ = false;
};

}  // namespace

int check(const Suite& suite, const CheckOptions& options, Subject& reference) {
  const CaseSearch search{
      {options.expect.path, options.reports.json, fs::path(options.reports.out) / shrunk_folder},
      [&](const std::string& module, std::string_view text) { return options.selection.may_be_in(module, text); }};
  const CaseSet loaded = load_cases(suite, options.cases, WantedPictures::unread, search);
  const std::vector<Candidate> candidates = candidates_of(loaded.cases);
  Results results{.digest = loaded.digest, .file_faults = loaded.file_faults};
  const auto calls_of = [&](std::size_t index) { return std::set<Ops>{ops_called_by(loaded.cases[index])}; };
  std::vector<std::size_t> chosen = choose(suite, options.selection, candidates, calls_of, results);
  narrow_to_shard(chosen, options.selection, candidates, results.noun);
  if (options.last_failed)
    narrow_to_failed(chosen, read_last_failed(options.reports.out, results.noun), candidates, results);
  const auto chosen_cases = [&] {
    std::vector<Case> cases;
    for (const std::size_t index : chosen) cases.push_back(loaded.cases[index]);
    read_pictures(cases);
    return cases;
  };
  if (options.print_request) {
    for (const Case& test : chosen_cases()) print_requests(test);
    return 0;
  }

  Run run(suite, options, reference, candidates, chosen, std::move(results));
  for (const std::size_t index : chosen) {
    const Case& test = loaded.cases[index];
    // An imported case has no slips, and may be huge.
    if (!options.cases.empty() && extension_of(test.file) == ".json")
      point_out_slips(suite, test, run.recorder.results.remarks);
  }
  Checker checker(run, options, chosen_cases());
  Census census(suite, options, loaded);
  return run.conclude([&] { checker.check_all(); },
                      [&](const std::string& id, const fs::path& file) { return census.fate_of(id, file); });
}

}  // namespace tycho::conformance
