#include "conformance/runner/module.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/district/core_links.hpp"

namespace tycho::conformance {
namespace {

using districts::CoreLinks;

void judge_core(Trial& trial, std::size_t step, const Value&) { CoreLinks(trial, step); }

void judge_chance(Trial& trial, std::size_t step, const Value&) { districts::check_core_chance(trial, step); }

void require_share(Trial& trial, std::size_t step, const Value& bounds, const char* rule, const char* what, int count,
                   int total) {
  const double least = bounds.number("least"), most = bounds.number("most");
  if (total > 0 && count >= least * total && count <= most * total) return;
  trial.fail(step, rule, fmt::format("{} of {} {}; want a share from {} to {}", count, total, what, least, most));
}

// The share of the districts asked about so far that have a link.
void judge_share(Trial& trial, std::size_t step, const Value& bounds) {
  const CoreLinks links(trial, step);
  int asked = 0, linked = 0;
  for (const CoreLinks::Planet& planet : links.planets()) {
    for (const auto& [latitude, ring] : planet.rings) {
      asked += static_cast<int>(std::ranges::count(ring, true, &CoreLinks::Claim::asked));
      linked += static_cast<int>(std::ranges::count(ring, true, &CoreLinks::Claim::linked));
    }
  }
  require_share(trial, step, bounds, "district.core.chance", "districts have a core link", linked, asked);
}

// Of the districts asked about under one seed and another, the share on which the two disagree.
void judge_differ(Trial& trial, std::size_t step, const Value& bounds) {
  const CoreLinks links(trial, step);
  const auto other = std::ranges::find(links.planets(), bounds.whole("seed"), &CoreLinks::Planet::seed);
  int compared = 0, differing = 0;
  for (const CoreLinks::Planet& planet : links.planets()) {
    if (other == links.planets().end() || planet.seed == other->seed) continue;
    for (const auto& [latitude, ring] : planet.rings) {
      const auto theirs = other->rings.find(latitude);
      for (std::size_t index = 0; theirs != other->rings.end() && index < ring.size(); ++index) {
        if (!ring[index].asked || !theirs->second[index].asked) continue;
        ++compared;
        differing += ring[index].linked != theirs->second[index].linked;
      }
    }
  }
  require_share(trial, step, bounds, "district.core.seeded", "districts differ between the seeds", differing, compared);
}

// The arguments alone decide a refusal, so no free choice comes before one.
Value judge_for(const Case& test, std::size_t step, const std::vector<Value>& results) {
  const bool is_seeded = test.steps[step].op.starts_with("core") && !is_refusal(results[step]);
  return is_seeded && test.level == Level::must ? judge_named("core") : Value();
}

}  // namespace

Module district_module() {
  return {.name = "district",
          .judges = {{"core", {}, {}, judge_core},
                     {"coreChance", {}, {}, judge_chance},
                     {"coreShare", {"least", "most"}, {}, judge_share},
                     {"coresDiffer", {"seed", "least", "most"}, {}, judge_differ}},
          .judge_for = judge_for};
}

}  // namespace tycho::conformance
