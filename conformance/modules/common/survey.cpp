#include "conformance/modules/common/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "conformance/modules/common/chance.hpp"

namespace tycho::conformance::chance {
namespace {

Odds mean_odds(const Survey::Count& count) {
  const auto trials = static_cast<double>(count.trials);
  const double most = std::min(count.sum.most / trials, 1.0);
  return {std::min(count.sum.least / trials, most), most};
}

std::string in_words(Odds odds) {
  if (odds.least == odds.most) return fmt::format("{:.3g}", odds.least);
  if (odds.most == 1) return fmt::format("at least {:.3g}", odds.least);
  if (odds.least == 0) return fmt::format("at most {:.3g}", odds.most);
  return fmt::format("{:.3g} to {:.3g}", odds.least, odds.most);
}

}  // namespace

void Survey::Count::add(Odds odds, std::size_t more_hits, std::size_t more_trials) {
  hits += more_hits;
  trials += more_trials;
  sum.least += odds.least * static_cast<double>(more_trials);
  sum.most += odds.most * static_cast<double>(more_trials);
}

Survey::Count& Survey::count(const char* rule, const std::string& what) {
  Count*& found = by_name_[what];
  if (found == nullptr) found = &counts_.emplace_back(Count{rule, what});
  return *found;
}

void Survey::count_repeats(const char* rule, const std::string& things, const Value& thing, std::size_t step) {
  Count& repeats = count(rule, things + " repeat an earlier one");
  const auto [first, is_new] = first_steps_.try_emplace(things + to_json(thing), step);
  repeats.add(at_most(static_cast<double>(repeats.trials) * 0x1p-30), is_new ? 0 : 1);
  if (is_new || !repeats.example.empty()) return;
  repeats.example = fmt::format("step {} repeats step {}", step + 1, first->second + 1);
}

// One cause upsets many counts, and the one that it upsets most describes it best.
void Survey::judge(Trial& trial, std::size_t step) const {
  const Count* worst = nullptr;
  double greatest = 0;
  for (const Count& each : counts_) {
    if (each.trials == 0) continue;
    const auto hits = static_cast<double>(each.hits), trials = static_cast<double>(each.trials);
    const Odds odds = mean_odds(each);
    const double its = surprise(hits, trials, std::clamp(hits / trials, odds.least, odds.most));
    if (its <= greatest) continue;
    greatest = its;
    worst = &each;
  }
  if (worst == nullptr) return;
  const Odds odds = mean_odds(*worst);
  const Counts allowed = believable(worst->trials, odds.least, odds.most);
  if (allowed.holds(worst->hits)) return;
  trial.fail(step, worst->rule,
             fmt::format("{} of {} {}{}\nwant {} to {}, by a chance of {} (spec/chance.md)", worst->hits, worst->trials,
                         worst->what, worst->example.empty() ? "" : ": " + worst->example, allowed.fewest, allowed.most,
                         in_words(odds)));
}

std::string seed_change(std::int64_t before, std::int64_t after) {
  const auto changed = static_cast<std::uint32_t>(before ^ after);
  return std::has_single_bit(changed) ? fmt::format("bit {} of the seed", std::countr_zero(changed)) : "the seed";
}

std::vector<std::uint32_t> seeds_bit_by_bit(Draw& draw, int rounds) {
  std::vector<std::uint32_t> seeds;
  for (std::uint32_t round = 0; static_cast<int>(round) < rounds; ++round) {
    seeds.push_back(draw.seed() + round * 0x9e3779b9U);  // The rounds stay apart when their draws shrink to 0.
    for (int bit = 0; bit < 32; ++bit) seeds.push_back(seeds.back() ^ (1U << bit));
    seeds.push_back(seeds.back() + 1);
  }
  return seeds;
}

}  // namespace tycho::conformance::chance
