// What the wire cannot ask: a line's twin, a walk that is stopped, and one memory over several maps.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "tycho/common/wall_map.hpp"
#include "tycho/sight/shapes.hpp"
#include "tycho/sight/view.hpp"

namespace tycho::sight {
namespace {

Tile any_tile(int low, int high) { return {*rc::gen::inRange(low, high + 1), *rc::gen::inRange(low, high + 1)}; }

RC_GTEST_PROP(SightProperty, AWalkKeepsWithinHalfATileAndRoundsHalvesAsAsked,
              (bool towards_end)) {  // [sight.line.nearest]
  const Tile from = any_tile(-max_coordinate, max_coordinate), span = any_tile(-24, 24);
  const int length = std::max(std::abs(span.x), std::abs(span.y)), allowed = *rc::gen::inRange(0, 40);
  int steps = 0;
  // The tile's distance past the true line, towards the end, in units of 1 / (2 · length).
  const auto is_nearest = [&](int got, int whole) {
    const int past = 2 * (got * length - whole * steps) * (whole < 0 ? -1 : 1);
    return length == 0 ? got == 0 : std::abs(past) < length || past == (towards_end ? length : -length);
  };
  const auto visit = [&](Tile tile) {
    RC_ASSERT(is_nearest(tile.x - from.x, span.x) && is_nearest(tile.y - from.y, span.y));
    return steps++ < allowed;
  };
  const bool arrived = walk_line(from, from + span, towards_end ? Halves::towards_end : Halves::towards_start, visit);
  RC_ASSERT(arrived == (length < allowed));
  RC_ASSERT(steps == std::min(length, allowed) + 1);
}

RC_GTEST_PROP(SightProperty, TakingAWallAwayHidesNoFloorAndRevealsOnlyWhatIsNew, ()) {  // [sight.reveal.new]
  constexpr int side = 9;
  const auto cell = rc::gen::weightedElement<std::uint8_t>({{6, 0}, {1, 1}, {1, 255}});
  WallMap map(side, side, *rc::gen::container<std::vector<std::uint8_t>>(side * side, cell));
  const Tile eye = any_tile(0, side - 1);
  const int radius = *rc::gen::inRange(0, 13);
  Revealed revealed;
  const std::vector<Tile> before = reveal(revealed, map, eye, radius);

  const Tile opened = before[*rc::gen::inRange<std::size_t>(0, before.size())];
  if (map.holds(opened)) map.set_wall(opened, false);
  const std::vector<Tile> fresh = reveal(revealed, map, eye, radius), after = visible(map, eye, radius);
  for (const Tile tile : before) RC_ASSERT(map.is_wall(tile) || tile == opened || std::ranges::count(after, tile) == 1);
  for (const Tile tile : after) RC_ASSERT(std::ranges::count(before, tile) + std::ranges::count(fresh, tile) == 1);
  RC_ASSERT(revealed.size() == before.size() + fresh.size());
}

}  // namespace
}  // namespace tycho::sight
