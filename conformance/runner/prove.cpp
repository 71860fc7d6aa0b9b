#include "conformance/runner/prove.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <random>
#include <set>

#include "conformance/runner/census.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/proof.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/shrink/generator.hpp"

namespace tycho::conformance {
namespace {

// Properties keep their usual shares of a soak's runs, since one run of a test of chance can cost as much as a thousand
// of another property. The first turn has at least one.
std::size_t runs_in_turn(const Property& property, std::size_t turn) {
  constexpr std::size_t turns_for_usual_runs = 12;
  const auto runs_after = [&](std::size_t turns) {
    return (turns * property.runs + turns_for_usual_runs - 1) / turns_for_usual_runs;
  };
  return runs_after(turn + 1) - runs_after(turn);
}

// Each property has its turn, again and again, until the time is up. Every one makes at least one run.
void soak(std::deque<Proof>& proofs, const ProveOptions& options, Recorder& recorder) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(options.soak_seconds);
  std::size_t runs = 0, turn = 0;
  for (bool going = true; going; ++turn) {
    going = false;
    for (Proof& proof : proofs) {
      const double left = std::chrono::duration<double>(deadline - Clock::now()).count();
      if (proof.has_stopped() || (turn > 0 && left <= 0)) continue;
      going = true;
      const std::size_t due = runs_in_turn(proof.property(), turn);
      if (due == 0) continue;
      recorder.show_progress(fmt::format("{:.0f} s left, {} runs: {}", std::max(left, 0.0), runs, proof.tally().id));
      proof.go_on(due);
      if (options.reports.fail_fast && proof.has_failed()) return;
      runs += due;
    }
  }
}

void show_branches(const Outcome& outcome, Recorder& recorder) {
  recorder.say(fmt::format("{}: {}", outcome.id, counted(outcome.runs_sent(), "run")));
  for (const auto& [branch, count] : outcome.branches) {
    recorder.say(fmt::format("  {:5.1f}%  {}",
                             100.0 * static_cast<double>(count) / static_cast<double>(outcome.runs_sent()), branch));
  }
}

void prove_each(const ProveOptions& options, const std::vector<const Property*>& properties, const LastFailed& last,
                Run& run) {
  Recorder& recorder = run.recorder;
  std::deque<Proof> proofs;
  for (const Property* property : properties) proofs.emplace_back(run, options, *property);
  std::size_t concluded = 0, runs = 0;
  const auto conclude_next = [&] {
    Outcome outcome = proofs[concluded].conclusion();
    runs += outcome.runs_sent();
    if (options.branches) show_branches(outcome, recorder);
    recorder.add(concluded++, std::move(outcome));
  };
  try {
    if (options.soak_seconds > 0) soak(proofs, options, recorder);
    while (concluded < proofs.size()) {
      const Property& property = *properties[concluded];
      recorder.show_progress(fmt::format("property {} of {}, {}", concluded + 1, proofs.size(), property.id));
      const std::size_t usual =
          std::max<std::size_t>(property.runs, last.runs.contains(property.id) ? last.runs.at(property.id) : 0);
      if (options.soak_seconds == 0) proofs[concluded].go_on(options.runs > 0 ? options.runs : usual);
      conclude_next();
      if (options.reports.fail_fast && proofs[concluded - 1].has_failed()) break;
    }
  } catch (const CannotRun&) {
    // Those that were cut short count as not run, unless they have already failed.
    for (; concluded < proofs.size(); ++concluded) {
      if (proofs[concluded].has_failed()) recorder.add(concluded, proofs[concluded].so_far());
    }
    throw;
  }
  recorder.say(fmt::format("{} of {}", counted(runs, "run"), counted(concluded, "property")));
}

}  // namespace

int prove(const Suite& suite, const ProveOptions& options, Subject& reference) {
  const LastFailed last = options.last_failed ? read_last_failed(options.reports.out, "property") : LastFailed();
  const std::uint32_t usual_seed = options.soak_seconds > 0 ? std::random_device()() : 1;
  const std::uint32_t seed = options.seed.value_or(last.runs.empty() ? usual_seed : last.seed.value_or(1));
  const std::vector<Candidate> candidates = candidates_of(suite.properties);
  const CaseSearch digest_only{.may_hold = [](const std::string&, std::string_view) { return false; }};
  Results results{
      .noun = "property", .digest = load_cases(suite, {}, WantedPictures::unread, digest_only).digest, .seed = seed};
  const auto calls_of = [&](std::size_t index) {
    const Property& property = suite.properties[index];
    const int runs =
        options.runs > 0 && options.soak_seconds == 0 ? std::min(options.runs, property.runs) : property.runs;
    std::set<Ops> calls;
    for (int run = 0; run < runs; ++run) calls.insert(ops_called_by(generate_case(property, seed, run)));
    return calls;
  };
  std::vector<std::size_t> chosen = choose(suite, options.selection, candidates, calls_of, results);
  narrow_to_shard(chosen, options.selection, candidates, results.noun);
  if (options.last_failed) narrow_to_failed(chosen, last, candidates, results);

  Run run(suite, options, reference, candidates, chosen, std::move(results));
  run.recorder.say(fmt::format("seed {}", seed));
  std::vector<const Property*> properties;
  for (const std::size_t index : chosen) properties.push_back(&suite.properties[index]);
  const auto fate_of = [&](const std::string& id, const std::filesystem::path&) {
    return suite.property(id) ? KnownFailures::Fate::exists
                              : fate_of_unknown(suite, retired_ids(suite), options.selection, id);
  };
  return run.conclude([&] { prove_each(options, properties, last, run); }, fate_of);
}

}  // namespace tycho::conformance
