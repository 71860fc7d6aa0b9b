#pragma once

namespace tycho::dungeon {

inline constexpr int max_level_side = 2048;
inline constexpr int max_rooms = 10'000;

// Both ends included.
template <typename Number>
struct Range {
  Number min, max;
};

// [dungeon.options.defaults]
struct Options {
  int w = 80, h = 80;
  Range<int> rooms{6, 8};
  Range<int> side{3, 12};
  Range<double> loops{0.1, 0.15};  // The share of the spare edges that is put back.
  Range<double> doors{0.8, 1};     // The share of the door sites that is drawn.
};

// How many of the smallest rooms fit in a row of tiles, with the rim at its ends and a wall between each two.
inline int rooms_along(int tiles, const Options& options) { return (tiles - 1) / (options.side.min + 1); }

// Refuses options that no level meets, naming the option.
void require_possible(const Options& options);

}  // namespace tycho::dungeon
