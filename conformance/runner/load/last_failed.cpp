#include "conformance/runner/load/last_failed.hpp"

#include <algorithm>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"

namespace tycho::conformance {
namespace {

// Hidden, so that a search for case files passes over it.
std::filesystem::path record_in(const std::filesystem::path& folder, const std::string& noun) {
  return folder / (".last-failed-" + noun + ".json");
}

}  // namespace

LastFailed read_last_failed(const std::filesystem::path& folder, const std::string& noun) {
  try {
    const Value record = parse_json(read_text(record_in(folder, noun)));
    LastFailed last;
    if (record.has("seed")) last.seed = static_cast<std::uint32_t>(record.whole("seed"));
    for (const auto& [id, runs] : record["runs"].members()) last.runs[id] = std::max(runs.as_integer(), 0);
    return last;
  } catch (const CannotRun&) {
    return {};
  } catch (const Refusal&) {
    return {};
  }
}

void update_last_failed(const std::filesystem::path& folder, const Results& results) {
  const std::filesystem::path file = record_in(folder, results.noun);
  const bool has_failures = std::ranges::any_of(results.outcomes, &Outcome::fails_run);
  if (std::error_code unreadable; !has_failures && !std::filesystem::exists(file, unreadable)) return;

  const FolderLock lock(file);
  LastFailed last = read_last_failed(folder, results.noun);
  if (last.seed != results.seed) {
    if (!has_failures) return;  // A pass says nothing of another seed's failures.
    last = {results.seed, {}};
  }
  for (const Outcome& outcome : results.outcomes) {
    if (outcome.fails_run()) {
      last.runs[outcome.id] = outcome.runs;
    } else if (last.runs.contains(outcome.id) && outcome.runs >= last.runs[outcome.id]) {
      last.runs.erase(outcome.id);
    }
  }
  std::vector<Member> runs;
  for (const auto& [id, count] : last.runs) runs.push_back({id, count});
  write_file(file, to_json(object({{"seed", last.seed}, {"runs", Value(std::move(runs))}})) + "\n");
}

}  // namespace tycho::conformance
