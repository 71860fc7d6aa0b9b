#include "conformance/runner/proof.hpp"

#include <algorithm>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"

namespace tycho::conformance {
namespace {

namespace fs = std::filesystem;

// Lowest for the cause that should stand for its property.
int rank_of(const Outcome& cause) {
  const int unsupported = cause.found == Status::unsupported ? 1 : 0;
  if (cause.fails_run()) return cause.found == Status::passed ? 2 : unsupported;
  return cause.status == Status::expected ? 3 + unsupported : 5;
}

}  // namespace

Proof::Proof(Run& run, const ProveOptions& options, const Property& property)
    : run_(run),
      options_(options),
      property_(property),
      prover_(
          run.suite, property, *run.subject, run.reference,
          {run.recorder.results.seed.value(), options.adapter.timeout, ChosenOps(run.suite, options.selection.ops)}) {}

void Proof::go_on(std::size_t runs) {
  if (!std::exchange(has_begun_, true)) replay_witnesses();
  const std::size_t end = prover_.tally().runs + runs;
  while (!options_.reports.fail_fast || !has_failed()) {
    std::optional<Failure> failure = prover_.next_failure(end);
    if (!failure) return;
    take(std::move(*failure));
  }
}

// Only a cause whose witness still fails is known. Once that passes, the same cause is another bug.
void Proof::replay_witnesses() {
  const Listed* entry = run_.known.find(property_.id);
  for (const ListedCause& listed : entry ? entry->causes : std::vector<ListedCause>()) {
    Value written = listed.witness;
    written.set("id", property_.id).set("module", property_.module());
    Case witness = case_from(run_.suite, written, options_.expect.path);
    if (!prover_.may_run(witness)) {
      run_.known.set_aside(property_.id, listed.cause);
      continue;
    }
    witness.level = property_.level;
    witness.id += "-" + fingerprint_of({witness});
    Outcome cause = prover_.replay(witness, listed.cause);
    cause.origin = "a witness in " + options_.expect.path;
    if (cause.found != Status::passed) prover_.know(cause.cause);
    run_.known.apply_to_witness(cause, listed);
    if (cause.fails_run() && cause.found != Status::passed) save(cause);
    keep(std::move(cause));
  }
}

void Proof::take(Failure failure) {
  Outcome cause = prover_.outcome_for(failure);
  run_.known.apply_to_new_cause(cause);
  const bool is_missing = cause.found == Status::unsupported, is_settled = run_.known.excuses_any_cause(property_.id);
  if (is_settled && !is_missing)
    prover_.stop(property_.id + " stopped at its first failure, as its entry lists no causes");
  const bool is_worth_shrinking = options_.expect.update || (!is_missing && cause.fails_run());
  keep(is_worth_shrinking ? shrunk(std::move(failure), cause) : cause);
}

Outcome Proof::shrunk(Failure failure, const Outcome& as_found) {
  const bool is_missing = as_found.found == Status::unsupported;
  // It is saved as it is first, since shrinking takes a while, and Ctrl-C may come at any time.
  const fs::path unshrunk = path_for(as_found.shrunk.value());
  std::error_code ignored;
  const bool saves_first = as_found.fails_run() && !is_missing && !fs::exists(unshrunk, ignored);
  try {
    if (saves_first) write_file(unshrunk, format_cases({entry_for(*as_found.shrunk)}));
  } catch (const CannotRun&) {
    // Saving the shrunk case will say why.
  }
  // One bug often shows as many causes, so each has less time than the one before.
  failure = prover_.shrunk(std::move(failure), options_.shrink_seconds / static_cast<double>(++shrunk_));
  Outcome cause = prover_.outcome_for(failure);
  if (!is_missing) run_.try_alone(cause, cause.shrunk.value(), failure.attempt.reply.earlier);
  run_.known.apply_to_new_cause(cause);
  if (saves_first) fs::remove(unshrunk, ignored);
  if (cause.fails_run() && !is_missing && cause.saved.empty()) save(cause);
  return cause;
}

void Proof::keep(Outcome cause) {
  if (cause.fails_run()) run_.recorder.announce(cause);
  if (cause.fails_run() && options_.soak_seconds > 0 && !has_failed()) run_.recorder.give_notice(cause);
  causes_.push_back(std::move(cause));
}

fs::path Proof::path_for(const Case& test) const {
  return fs::path(options_.save.empty() ? options_.reports.out : options_.save) / (file_name_for(test.id) + ".json");
}

// A case of this property that an earlier run saved, that has no more steps, and that fails now with the same cause.
std::optional<fs::path> Proof::saved_twin(const Outcome& cause) const {
  const fs::path own = path_for(cause.shrunk.value());
  if (fs::exists(own)) return own;
  if (!fs::is_directory(own.parent_path())) return {};
  for (const fs::path& file : files_under(own.parent_path(), {".json"})) {
    const bool is_of_this_run = std::ranges::count(causes_, file.string(), &Outcome::saved) > 0;
    if (is_of_this_run || !file.filename().string().starts_with(file_name_for(property_.id) + "-")) continue;
    std::vector<Case> cases;
    try {
      cases = load_case_file(run_.suite, file).cases;
    } catch (const CannotRun&) {
      continue;  // Its owner may be editing it.
    }
    const bool is_alike = cases.size() == 1 && cases[0].module == cause.module && cases[0].level == property_.level &&
                          cases[0].steps.size() <= cause.shrunk->steps.size();
    if (is_alike && prover_.may_run(cases[0]) && prover_.replay(cases[0], cause.cause).cause == cause.cause)
      return file;
  }
  return {};
}

// A file is named by its contents, so none is ever replaced.
void Proof::save(Outcome& cause) const {
  const Case& test = cause.shrunk.value();
  try {
    const std::optional<fs::path> twin = saved_twin(cause);
    if (!twin) save_cases({test}, path_for(test));
    if (twin && *twin != path_for(test)) cause.origin += "; a case with the same cause was saved before";
    cause.saved = twin.value_or(path_for(test));
    if (cause.again.empty()) cause.again = run_.again({"check", "--cases", cause.saved}, test.level, cause.found);
  } catch (const std::runtime_error& error) {
    cause.lines.emplace_back(error.what());
    std::vector<std::string> words{"prove",
                                   "--only",
                                   property_.id,
                                   "--seed",
                                   std::to_string(run_.recorder.results.seed.value()),
                                   "--runs",
                                   std::to_string(std::max<std::size_t>(tally().runs, 1))};
    for (const std::string& op : options_.selection.ops) words.insert(words.end(), {"--op", op});
    cause.again = run_.again(words, test.level, cause.found);
  }
}

bool Proof::has_failed() const { return std::ranges::any_of(causes_, &Outcome::fails_run); }

Outcome Proof::so_far() const {
  Outcome outcome = causes_.empty() ? tally() : *std::ranges::min_element(causes_, {}, rank_of);
  outcome.rules = property_.rules;
  outcome.seconds = tally().seconds;
  outcome.runs = tally().runs;
  outcome.runs_left_out = tally().runs_left_out;
  outcome.runs_unsupported = tally().runs_unsupported;
  outcome.branches = tally().branches;
  outcome.causes = causes_;
  return outcome;
}

Outcome Proof::conclusion() {
  Outcome outcome = so_far();
  if (has_stopped() && !run_.known.excuses_any_cause(property_.id))
    run_.recorder.results.remarks.push_back(prover_.stopped());
  const bool usual_runs = run_.recorder.results.seed == 1 && outcome.runs_left_out == 0 &&
                          std::cmp_greater_equal(outcome.runs, property_.runs);
  run_.known.apply_to_property(outcome, usual_runs);
  return outcome;
}

}  // namespace tycho::conformance
