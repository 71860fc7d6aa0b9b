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

class Tallies {
 public:
  // One trial of the test that `what` names, or none. The trials of a test must be independent.
  void count(const std::string& rule, const std::string& what, Odds odds, std::optional<bool> hit);
  // Whether the chosen tiles lean early among those that were open, by rows and by columns.
  void count_places(const std::string& rule, const std::string& subject, std::vector<Tile> open, const Tiles& chosen);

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
