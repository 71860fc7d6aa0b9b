#include "conformance/runner/check.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <set>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Fate = KnownFailures::Fate;

// Trying a failure alone costs a start of the adapter, and one bug can fail a thousand cases.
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

// What this run can tell of the cases that the expectations name.
class Census {
 public:
  Census(const Suite& suite, const CheckOptions& options, const CaseSet& loaded) : suite_(suite), options_(options) {
    for (const Case& test : loaded.cases) loaded_ids_.insert(test.id);
    if (options.cases.empty() || options.expect.path.empty()) return;
    for (const fs::path& file : loaded.files) loaded_files_.insert(real_path(file));
  }

  Fate fate_of(const std::string& id, const fs::path& file) {
    if (loaded_ids_.contains(id)) return Fate::exists;
    if (!file.empty()) {
      const auto held_it = [&](const std::string& folder) { return is_inside(file, folder); };
      const bool is_deleted = !fs::exists(file) && std::ranges::any_of(options_.cases, held_it);
      return is_deleted || loaded_files_.contains(file) ? Fate::gone : Fate::unseen;
    }
    if (own_ids_.empty()) {
      for (const Case& test : load_cases(suite_, {}, WantedPictures::unread).cases) own_ids_.insert(test.id);
      retired_ids_ = retired_ids(suite_);
    }
    if (own_ids_.contains(id)) return Fate::exists;
    if (contains(retired_ids_, id)) return Fate::retired;
    // An entry that names no file may still be of a user's case, unless its id has the suite's form and the suite is
    // run.
    const bool would_have_run =
        options_.cases.empty() && suite_.module(id.substr(0, id.find('/'))) && options_.selection.covers(id);
    return would_have_run ? Fate::gone : Fate::unseen;
  }

 private:
  const Suite& suite_;
  const CheckOptions& options_;
  std::set<std::string> loaded_ids_, own_ids_;
  std::vector<std::string> retired_ids_;
  std::set<fs::path> loaded_files_;
};

class Checker {
 public:
  Checker(Run& run, const CheckOptions& options, std::vector<Case> cases)
      : run_(run), options_(options), cases_(std::move(cases)) {}

  // A failure is tried alone as soon as the cases in hand are in, so that it is printed while the run goes on.
  void check_all() {
    for (std::size_t first = 0; first < cases_.size(); first = begun_) {
      const auto case_at = [&](std::size_t) -> const Case& { return cases_[begun_++]; };
      const auto on_reply = [&](std::size_t offset, Reply reply) {
        take(first + offset, std::move(reply));
        return untried_.empty();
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
    mark_if_unrecorded(outcome, test);
    run_.known.apply_to_case(outcome);
    if (outcome.fails_run()) {
      std::vector<std::string> words{"check", "--only", test.id};
      if (!options_.cases.empty()) words.insert(words.begin() + 1, {"--cases", test.file});
      if (outcome.status == Status::unexpected_pass) words.insert(words.end(), {"--expect", options_.expect.path});
      outcome.again = run_.again(words, test.level, outcome.found);
    }
    const bool went_wrong = outcome.status == Status::failed || is_breakdown(outcome.status);
    if (!went_wrong || reply.earlier.empty()) return run_.recorder.add(index, std::move(outcome));
    if (spent_trying_ < time_to_try_alone) {
      untried_.emplace(index, Untried{std::move(outcome), std::move(reply.earlier)});
      return;
    }
    if (state_leaks_) outcome.again = options_.invocation.with(options_.invocation.words);
    run_.recorder.add(index, std::move(outcome));
  }

  void try_each_alone() {
    const auto start = Clock::now();
    while (!untried_.empty()) {
      auto& [index, failure] = *untried_.begin();
      run_.try_alone(failure.outcome, cases_[index], failure.earlier);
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
  Clock::duration spent_trying_{};
  bool state_leaks_ = false;
};

}  // namespace

int check(const Suite& suite, const CheckOptions& options) {
  const CaseSearch search{
      {options.expect.path, options.reports.json},
      [&](const std::string& module, std::string_view text) { return options.selection.may_be_in(module, text); }};
  const CaseSet loaded = load_cases(suite, options.cases, WantedPictures::unread, search);
  const std::vector<Candidate> candidates = candidates_of(loaded.cases);
  Results results{.digest = loaded.digest, .file_faults = loaded.file_faults};
  const auto calls_of = [&](std::size_t index) { return std::set<Ops>{ops_called_by(loaded.cases[index])}; };
  std::vector<std::size_t> chosen = choose(suite, options.selection, candidates, calls_of, results);
  narrow_to_shard(chosen, options.selection, candidates, results.noun);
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

  Run run(suite, options, candidates, chosen, std::move(results));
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
