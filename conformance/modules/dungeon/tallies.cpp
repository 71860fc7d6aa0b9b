#include "conformance/modules/dungeon/tallies.hpp"

#include <fmt/format.h>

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

std::optional<bool> lies_before(const std::vector<Tile>& open, const Tiles& chosen, int Tile::*axis) {
  std::int64_t all = 0, taken = 0, count = 0;
  for (const Tile tile : open) {
    all += tile.*axis;
    if (!chosen.contains(tile)) continue;
    taken += tile.*axis;
    ++count;
  }
  const std::int64_t lean = taken * std::ssize(open) - all * count;
  return lean == 0 ? std::nullopt : std::optional(lean < 0);
}

std::optional<bool> is_clumped(const std::vector<bool>& chosen) {
  const std::int64_t size = std::ssize(chosen), taken = std::ranges::count(chosen, true);
  if (size < 6 || 3 * std::min(taken, size - taken) < size) return {};
  std::int64_t changes = 0;
  for (std::int64_t at = 1; at < size; ++at) changes += chosen[at - 1] != chosen[at];
  const std::int64_t excess = changes * size - 2 * taken * (size - taken);
  return excess == 0 ? std::nullopt : std::optional(excess < 0);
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

void Tallies::count_pairs(const std::string& rule, const std::vector<Coin>& coins) {
  for (auto first = coins.begin(); first != coins.end(); ++first) {
    for (auto second = first + 1; second != coins.end(); ++second) {
      if (const std::optional<bool> alike = are_alike(first->holds, second->holds))
        count(rule, fmt::format(R"("{}" agrees with "{}")", first->what, second->what), about_half, alike);
    }
  }
}

void Tallies::require_believable(Bench bench) const {
  for (const Tally& tally : tallies_) {
    const chance::Counts counts = chance::believable(tally.trials, tally.odds.least, tally.odds.most);
    if (counts.holds(tally.hits)) continue;
    bench.fail(tally.rule, fmt::format("over this case's seeds, {} in {} of {} trials:\nfair choices give {} to {}",
                                       tally.what, tally.hits, tally.trials, counts.fewest, counts.most));
  }
}

}  // namespace tycho::conformance::tiles
