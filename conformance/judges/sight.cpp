#include <algorithm>

#include "conformance/judges/wall_map.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

using namespace walls;

constexpr int sketch_reach = 30;

// The tiles around the first one that is wrong.
std::optional<TileSketch> sketch_tiles(const Case& test, const Finding& finding, const Value& answer) {
  if (!finding.want) return std::nullopt;
  const Spots want = spots_from(*finding.want), got = spots_from(answer);
  std::vector<Spot> wrong;
  std::ranges::set_symmetric_difference(want, got, std::back_inserter(wrong));
  if (wrong.empty()) return std::nullopt;

  Spot first = wrong[0], last = wrong[0];
  for (const Spot spot : want) {
    first = {std::clamp(spot.x, wrong[0].x - sketch_reach, first.x),
             std::clamp(spot.y, wrong[0].y - sketch_reach, first.y)};
    last = {std::clamp(spot.x, last.x, wrong[0].x + sketch_reach),
            std::clamp(spot.y, last.y, wrong[0].y + sketch_reach)};
  }
  const Step& step = test.steps[finding.step];
  const bool on_map = step.op == "visible" || step.op.starts_with("reveal");
  const Map map = on_map ? map_from(test.given) : Map{};
  const auto symbol = [&](Spot spot) {
    const bool wall = on_map && map.wall(spot);
    if (want.contains(spot) != got.contains(spot)) return want.contains(spot) ? (wall ? 'M' : 'm') : (wall ? 'X' : 'x');
    if (on_map && step.args.size() > 0 && spot == spot_in(step.args)) return '@';
    return wall ? '#' : want.contains(spot) ? 'o' : '.';
  };
  return sketch_of(
      first, last,
      on_map ? "@ eye, # opaque, o seen, m missing, x extra (M, X when opaque)" : "o right, m missing, x extra",
      symbol);
}

}  // namespace

// Every call has one right answer, so there are no judges.
Module sight_module() {
  return {.name = "sight",
          .given_keys = {"w", "h", "cells"},
          .ops = {{"circle", {"sight.circle.midpoint", "sight.circle.order"}},
                  {"filledCircle", {"sight.circle.filled", "sight.circle.order"}},
                  {"line", {"sight.line.nearest", "sight.line.halves"}},
                  {"visible", {"sight.visible.clear", "sight.visible.opaque"}},
                  {"reveal", {"sight.reveal.new"}},
                  {"revealed", {"sight.reveal.kept"}}},
          .sketch = sketch_tiles};
}

}  // namespace tycho::conformance
