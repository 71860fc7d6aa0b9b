#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/modules/common/tiles.hpp"
#include "conformance/modules/dungeon/graph.hpp"

// Counts what many seeds chose, for the tests of spec/chance.md.
namespace tycho::conformance::tiles {

// The probability of a hit that a rule allows.
struct Odds {
  double least, most;
};
inline constexpr Odds about_half{1.0 / 3, 2.0 / 3}, not_mostly{0, 2.0 / 3};

// Whether place `at` is before the middle of `size` places. The middle itself is neither.
std::optional<bool> is_in_first_half(std::int64_t at, std::int64_t size);
// Whether the chosen items' mean place is before the middle of the list.
std::optional<bool> leans_early(const std::vector<bool>& chosen);
std::optional<bool> are_alike(std::optional<bool> first, std::optional<bool> second);
// Whether the chosen tiles' mean on that axis is less than the mean of those that were open.
std::optional<bool> lies_before(const std::vector<Tile>& open, const Tiles& chosen, int Tile::*axis);
// Whether the list changes between chosen and not less often than an even draw's does on average. Only for 6 items or
// more, a third to two thirds of them chosen: an even draw then does so with a probability from 0.4 to 0.61.
std::optional<bool> is_clumped(const std::vector<bool>& chosen);

// One of a seed's choices, as a yes or a no.
struct Coin {
  std::string what;
  std::optional<bool> holds;
};

class Tallies {
 public:
  // One trial of the test that `what` names, or none. The trials of a test must be independent.
  void count(const std::string& rule, const std::string& what, Odds odds, std::optional<bool> hit);
  // Whether the chosen tiles lean early among those that were open, by rows and by columns.
  void count_places(const std::string& rule, const std::string& subject, std::vector<Tile> open, const Tiles& chosen);
  // Whether each two of the coins agree, as those from one draw would always or never.
  void count_pairs(const std::string& rule, const std::vector<Coin>& coins);

  void require_believable(Bench bench) const;

 private:
  struct Tally {
    std::string rule, what;
    Odds odds;
    std::size_t trials = 0, hits = 0;
  };
  std::vector<Tally> tallies_;
};

}  // namespace tycho::conformance::tiles
