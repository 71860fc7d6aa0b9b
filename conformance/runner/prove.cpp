#include "conformance/runner/prove.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/case_writer.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/prover.hpp"

namespace tycho::conformance {
namespace {

// Each property has its turn, again and again, until the time is up. Every one has at least one turn.
void soak(std::vector<Prover>& provers, double seconds, Recorder& recorder) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t runs_a_turn = 25;
  const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  std::size_t runs = 0;
  for (bool first = true, going = true; going; first = false) {
    going = false;
    for (Prover& prover : provers) {
      const double left = std::chrono::duration<double>(deadline - Clock::now()).count();
      if (prover.refuted() || (!first && left <= 0)) continue;
      recorder.show_progress(fmt::format("{:.0f} s left, {} runs: {}", std::max(left, 0.0), runs, prover.outcome().id));
      prover.run(runs_a_turn);
      runs += runs_a_turn;
      going = true;
    }
  }
}

void save_failure(Outcome& outcome, const ProveOptions& options) {
  const Case& test = *outcome.shrunk;
  const std::filesystem::path folder = options.save.empty() ? options.reports.out : options.save;
  const std::filesystem::path path = folder / (file_name_for(test.id) + ".json");
  try {
    save_case(test, path);
    outcome.saved = path;
    outcome.again = options.again({"check", "--cases", outcome.saved}, test.level);
  } catch (const CannotRun& error) {
    outcome.lines.emplace_back(error.what());
    outcome.again = options.again({"prove", "--only", outcome.id, "--seed", std::to_string(*options.seed), "--runs",
                                   std::to_string(outcome.runs)},
                                  test.level);
  }
}

void show_branches(const Outcome& outcome, Recorder& recorder) {
  recorder.say(fmt::format("{}: {}", outcome.id, counted(outcome.runs, "run")));
  for (const auto& [branch, count] : outcome.branches) {
    recorder.say(
        fmt::format("  {:5.1f}%  {}", 100.0 * static_cast<double>(count) / static_cast<double>(outcome.runs), branch));
  }
}

}  // namespace

int prove(const Suite& suite, const ProveOptions& asked, Subject& reference) {
  ProveOptions options = asked;
  if (!options.seed) options.seed = options.soak_seconds > 0 ? std::random_device()() : 1;
  const std::vector<Candidate> candidates = candidates_of(suite.properties);
  Results results{.noun = "property", .seed = options.seed};
  std::vector<std::size_t> chosen = choose(suite, options.selection, candidates, results);
  const ReportOptions& reports = options.reports;
  if (!(reports.json + reports.junit + reports.html).empty()) results.digest = load_cases(suite, {}).digest;

  const std::unique_ptr<Subject> subject = start_adapters(options.adapter);
  results.implementation = subject->identity();
  narrow_to_subject(chosen, options.selection, candidates, results);
  Recorder recorder(suite, reports, results, chosen.size());
  std::vector<Prover> provers;
  for (const std::size_t index : chosen) {
    provers.emplace_back(suite, suite.properties[index], *subject, reference,
                         ProofOptions{*options.seed, options.adapter.timeout, options.shrink_seconds});
  }

  if (options.soak_seconds > 0) soak(provers, options.soak_seconds, recorder);
  std::size_t runs = 0;
  for (std::size_t i = 0; i < provers.size(); ++i) {
    if (options.soak_seconds == 0) {
      recorder.show_progress(fmt::format("{} of {}: {}", i + 1, provers.size(), provers[i].outcome().id));
      provers[i].run(options.runs > 0 ? options.runs : suite.properties[chosen[i]].runs);
    }
    Outcome outcome = provers[i].outcome();
    runs += outcome.runs;
    if (outcome.shrunk) save_failure(outcome, options);
    if (options.branches) show_branches(outcome, recorder);
    recorder.add(i, std::move(outcome));
  }
  recorder.say(fmt::format("{} of {}", counted(runs, "run"), counted(provers.size(), "property")));

  std::set<std::string> existing;
  for (const Property& property : suite.properties) existing.insert(property.id);
  return recorder.finish(existing);
}

}  // namespace tycho::conformance
