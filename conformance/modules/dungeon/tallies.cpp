#include "conformance/modules/dungeon/tallies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "conformance/modules/common/chance.hpp"

namespace tycho::conformance::tiles {

std::optional<bool> is_in_first_half(std::int64_t at, std::int64_t size) {
  return 2 * at + 1 == size ? std::nullopt : std::optional(2 * at + 1 < size);
}

std::optional<bool> leans_early(const std::vector<bool>& chosen) {
  std::int64_t lean = 0;
  for (std::int64_t at = 0; at < std::ssize(chosen); ++at) lean += chosen[at] ? 2 * at + 1 - std::ssize(chosen) : 0;
  return lean == 0 ? std::nullopt : std::optional(lean < 0);
}

std::optional<bool> are_alike(std::optional<bool> first, std::optional<bool> second) {
  return first && second ? std::optional(*first == *second) : std::nullopt;
}

void Tallies::count(const std::string& rule, const std::string& what, Odds odds, std::optional<bool> hit) {
  if (!hit) return;
  const auto found = std::ranges::find(tallies_, what, &Tally::what);
  Tally& tally = found != tallies_.end() ? *found : tallies_.emplace_back(Tally{rule, what, odds});
  ++tally.trials;
  tally.hits += *hit;
}

void Tallies::count_places(const std::string& rule, const std::string& subject, std::vector<Tile> open,
                           const Tiles& chosen) {
  for (const bool by_columns : {false, true}) {
    std::ranges::sort(open, {}, [&](Tile tile) { return by_columns ? Tile{tile.y, tile.x} : tile; });
    std::vector<bool> taken;
    for (const Tile tile : open) taken.push_back(chosen.contains(tile));
    count(rule, subject + (by_columns ? " early by columns" : " early in reading order"), about_half,
          leans_early(taken));
  }
}

void Tallies::require_believable(Bench bench) const {
  for (const Tally& tally : tallies_) {
    const chance::Counts counts = chance::believable(tally.trials, tally.odds.least, tally.odds.most);
    if (counts.holds(tally.hits)) continue;
    bench.fail(tally.rule, fmt::format("over this case's seeds, {} in {} of {} trials:\nfair draws give {} to {}",
                                       tally.what, tally.hits, tally.trials, counts.fewest, counts.most));
  }
}

}  // namespace tycho::conformance::tiles
