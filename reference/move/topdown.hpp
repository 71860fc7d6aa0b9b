#pragma once

#include <vector>

#include "tycho/collide/space.hpp"

// A round body seen from above (spec/move.md).
namespace tycho::move {

// Limits (spec/move.md).
inline constexpr int max_bisect = 4096;
inline constexpr int max_turns = 4096;

// [move.topdown.options] [move.topdown.third]
struct TopdownOptions {
  int bisect = 4;                                   // Halvings of a blocked axis.
  double round = 1.0 / 3;                           // A slide of under this share of the move tries the turns.
  std::vector<double> turns{0.7, -0.7, 1.2, -1.2};  // In radians, from +x towards +y.
  double reach = 0.8;                               // Of the move, when it is turned.
};

// Made once, so that a call without options allocates nothing.
const TopdownOptions& default_topdown_options();

// Where a body of radius r ends when it tries to move by (dx, dy). Throws Refusal.
[[nodiscard]] Point topdown(const collide::Space& space, Point start, double dx, double dy, double r,
                            const TopdownOptions& options = default_topdown_options());

}  // namespace tycho::move
