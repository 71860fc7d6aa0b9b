#include "conformance/runner/diagnose/diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <span>

#include "conformance/runner/diagnose/grouping.hpp"
#include "conformance/runner/diagnose/in_common.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_pictures.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

constexpr std::size_t most_rules = 5;
// A case that is larger, or takes more of the time that is left, could not be shrunk far.
constexpr std::size_t largest_to_shrink = 2'000'000;
constexpr double slowest_to_shrink = 0.25;

bool went_wrong(const Outcome& outcome) { return outcome.status == Status::failed || is_breakdown(outcome.status); }

// A case's failure, or each of a property's.
std::vector<const Outcome*> failures_in(const Results& results) {
  std::vector<const Outcome*> failures;
  for (const Outcome& outcome : results.outcomes) {
    const bool has_causes = std::ranges::any_of(outcome.causes, &Outcome::fails_run);
    for (const Outcome& each : has_causes ? std::span(outcome.causes) : std::span(&outcome, 1)) {
      if (each.fails_run() && !each.is_plainly_unsupported()) failures.push_back(&each);
    }
  }
  return failures;
}

void add_id(std::vector<std::string>& ids, const std::string& id) {
  if (ids.empty() || ids.back() != id) ids.push_back(id);
}

// What is no bug of the implementation's is grouped by what mends it: a new list, or `record` on one file.
std::vector<Diagnosis> chores_in(const std::vector<const Outcome*>& failures) {
  std::map<std::pair<Status, std::string>, Diagnosis> chores;
  for (const Outcome* failure : failures) {
    if (went_wrong(*failure)) continue;
    Diagnosis& chore = chores[{failure->status, failure->status == Status::unrecorded ? failure->file : ""}];
    if (chore.cases.empty()) chore.example = *failure;
    add_id(chore.cases, failure->id);
  }
  std::vector<Diagnosis> all;
  for (auto& [kind, chore] : chores) all.push_back(std::move(chore));
  std::stable_partition(all.begin(), all.end(),
                        [](const Diagnosis& chore) { return chore.example.found == Status::passed; });
  return all;
}

// The smallest of those that show the rule at a usual spot. A crash has the adapter's own account, so it comes first.
const Clue& example_among(const Clues& clues, const std::string& rule) {
  std::map<std::string, std::size_t> spots;
  std::size_t most = 0;
  for (const Clue* clue : clues) most = std::max(most, ++spots[clue->spot]);
  return *std::ranges::min(deepest_among(clues), {}, [&](const Clue* clue) {
    return std::tuple(!clue->outcome->step, clue->outcome->status != Status::crashed, !clue->rules().contains(rule),
                      2 * spots[clue->spot] < most, clue->size);
  });
}

class Diagnostician {
 public:
  Diagnostician(const Lab& lab, const Results& results, const std::vector<const Outcome*>& failures)
      : lab_(lab),
        suite_(lab.bench.suite),
        budget_(lab.seconds),
        background_{suite_, Wording(suite_.rules), {}},
        departures_(read_departures(shipped_folder("spec"))) {
    std::set<std::string> modules, with_no_rule;
    for (const Outcome* failure : failures) {
      if (!went_wrong(*failure)) continue;
      modules.insert(failure->module);
      if (clues_.emplace_back(suite_, *failure, false).cited.empty() || results.seed)
        with_no_rule.insert(failure->module);
    }
    for (const Outcome& outcome : results.outcomes) {
      if (outcome.status != Status::passed || !modules.contains(outcome.module)) continue;
      background_.passes.add(outcome);
      if (outcome.test) slowest_ = std::max(slowest_, outcome.seconds);
    }
    borrow(with_no_rule, results);
  }

  std::vector<Diagnosis> diagnose_all() {
    Clues all;
    for (const Clue& clue : clues_) all.push_back(&clue);
    std::vector<Clues> groups = grouped(background_, departures_, all);
    std::erase_if(groups, [](const Clues& group) { return own_among(group).empty(); });
    std::ranges::stable_sort(groups, std::greater(), &Clues::size);
    std::vector<Diagnosis> diagnoses;
    for (const Clues& group : groups) {
      const double share = diagnoses.size() + 1 == groups.size() ? 1 : 0.5;
      diagnoses.push_back(diagnosis_of(group, Budget(budget_.seconds_left() * share)));
    }
    return diagnoses;
  }

 private:
  // By id.
  static Clues own_among(Clues clues) {
    std::erase_if(clues, [](const Clue* clue) { return clue->is_borrowed; });
    std::ranges::stable_sort(clues, {}, [](const Clue* clue) { return clue->outcome->id; });
    return clues;
  }

  // A generated case or a user's names no rule. The suite's cases do, so those of its module are run beside it.
  void borrow(const std::set<std::string>& modules, const Results& results) {
    if (modules.empty() || budget_.is_spent()) return;
    const CaseSearch search{
        .may_hold = [&](const std::string& module, std::string_view) { return modules.contains(module); }};
    std::vector<Case> cases = load_cases(suite_, {}, WantedPictures::unread, search).cases;
    std::set<std::string> ran;
    for (const Outcome& outcome : results.outcomes) ran.insert(outcome.id);
    std::erase_if(cases, [&](const Case& test) { return ran.contains(test.id) || !lab_.may_borrow(test); });
    // A slow adapter gets through only some, so the smallest go first: they are quick, and say the most.
    std::map<std::string, std::size_t> sizes;
    for (const Case& test : cases) sizes[test.id] = size_of(test, SIZE_MAX);
    std::ranges::stable_sort(cases, {}, [&](const Case& test) { return sizes[test.id]; });
    const Budget half(budget_.seconds_left() / 2);
    std::map<std::size_t, Outcome> outcomes;
    const auto on_reply = [&](std::size_t index, const Reply& reply) {
      // The wait was cut short, so a timeout shows nothing.
      if (!reply.breakdown || reply.breakdown->status != Status::timeout)
        outcomes[index] = outcome_of(suite_, cases[index], reply);
      return !half.is_spent();
    };
    experiment([&] {
      read_pictures(cases);
      const auto case_at = [&](std::size_t index) -> const Case& { return cases[index]; };
      lab_.bench.subject.run(cases.size(), case_at, on_reply, std::min(lab_.bench.timeout, half.seconds_left() / 2));
    });
    for (auto& [index, outcome] : outcomes) {
      if (outcome.status == Status::passed) background_.passes.add(outcome);
      if (went_wrong(outcome)) clues_.emplace_back(suite_, borrowed_.emplace_back(std::move(outcome)), true);
    }
  }

  // An adapter that will no longer start ends the experiments, and not the run.
  void experiment(const std::function<void()>& work) {
    try {
      if (!has_broken_off_) work();
    } catch (const CannotRun&) {
      has_broken_off_ = true;
    }
  }

  std::optional<Outcome> shrunk(const Clue& clue, const Budget& budget) {
    const Outcome& failure = *clue.outcome;
    const bool hangs = failure.status == Status::timeout;
    if (failure.shrunk || !failure.step || failure.needs_earlier_cases || clue.size > largest_to_shrink ||
        (!hangs && failure.seconds > slowest_to_shrink * budget.seconds_left()))
      return {};
    // A hang is shrunk with less patience than would prove it one, so its case is shown as it is.
    Bench bench = lab_.bench;
    bench.timeout = std::min(hasty_timeout(bench.timeout, hangs ? slowest_ : std::max(failure.seconds, 0.5)),
                             std::max(budget.seconds_left(), 0.001));
    std::optional<Attempt> smallest;
    experiment([&] { smallest = reduced(bench, *failure.test, *failure.step - 1, failure.cause, budget); });
    if (!smallest) return {};
    auto& [test, reply, judgement] = *smallest;
    if (reply.breakdown) reply.breakdown->step = test.steps.size() - 1;
    Outcome outcome = outcome_of(suite_, test, reply, judgement);
    outcome.origin =
        fmt::format("by shrinking that case, which goes wrong at step {} of {}", *failure.step, failure.step_count);
    outcome.again = failure.again;
    outcome.surprise = failure.surprise;
    outcome.reason = failure.reason;
    complete_recording(suite_, test);
    test.note = "Shrunk from " + test.id + ".";
    test.id += "-" + fingerprint_of({test});
    outcome.shrunk = std::move(test);
    return outcome;
  }

  Diagnosis diagnosis_of(const Clues& group, const Budget& budget) {
    const Clues own = own_among(group);
    const std::vector<std::string> likely = suspects(background_, group);
    const std::string likeliest = likely.empty() ? "" : likely[0];
    const Clue& smallest = example_among(own, likeliest);
    Diagnosis diagnosis{.example = *smallest.outcome};
    if (const std::optional<Outcome> smaller = shrunk(smallest, budget)) {
      const Clue survivor(suite_, *smaller, false);
      diagnosis.rules = suspects(background_, group, &survivor);
      // A case that is nearly as small has a note and numbers that were chosen to be read. A recorded one has neither.
      const Case& whole = *smallest.outcome->test;
      const bool is_bare = whole.note.empty() && whole.rules.empty();
      const bool is_better = is_bare ? survivor.size < smallest.size : 2 * survivor.size <= smallest.size;
      if (is_better && smaller->status != Status::timeout) diagnosis.example = *smaller;
    } else {
      diagnosis.rules = smallest.outcome->shrunk ? suspects(background_, group, &smallest) : likely;
    }
    diagnosis.rules.resize(std::min(diagnosis.rules.size(), most_rules));
    diagnosis.example.blamed_rules = diagnosis.rules;
    for (const Clue* clue : own) add_id(diagnosis.cases, clue->outcome->id);
    diagnosis.common = in_common(own, background_.passes);
    if (const Departure* known =
            diagnosis.rules.empty() ? nullptr : departure_shown(departures_, diagnosis.rules[0], group))
      diagnosis.departure =
          fmt::format("the original departs from its docs in the same cases ({}): {}", known->page, known->behaviour);
    return diagnosis;
  }

  const Lab& lab_;
  const Suite& suite_;
  const Budget budget_;
  Background background_;
  const std::vector<Departure> departures_;
  std::deque<Outcome> borrowed_;
  std::deque<Clue> clues_;
  double slowest_ = 0;
  bool has_broken_off_ = false;
};

}  // namespace

std::vector<Diagnosis> diagnose(const Lab& lab, const Results& results) {
  const std::vector<const Outcome*> failures = failures_in(results);
  if (failures.empty()) return {};
  std::vector<Diagnosis> diagnoses = Diagnostician(lab, results, failures).diagnose_all();
  std::ranges::move(chores_in(failures), std::back_inserter(diagnoses));
  return diagnoses;
}

}  // namespace tycho::conformance
