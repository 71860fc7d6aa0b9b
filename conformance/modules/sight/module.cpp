#include <algorithm>

#include "conformance/modules/common/tiles.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

using namespace tiles;

constexpr int sketch_reach = 30;

// The tiles around the first one that is wrong.
std::optional<TileSketch> sketch_tiles(const Case& test, const Finding& finding, const Value& answer) {
  if (!finding.want) return std::nullopt;
  const Tiles want = tiles_from(*finding.want), got = tiles_from(answer);
  std::vector<Tile> wrong;
  std::ranges::set_symmetric_difference(want, got, std::back_inserter(wrong));
  if (wrong.empty()) return std::nullopt;

  Tile first = wrong[0], last = wrong[0];
  for (const Tile tile : want) {
    first = {std::clamp(tile.x, wrong[0].x - sketch_reach, first.x),
             std::clamp(tile.y, wrong[0].y - sketch_reach, first.y)};
    last = {std::clamp(tile.x, last.x, wrong[0].x + sketch_reach),
            std::clamp(tile.y, last.y, wrong[0].y + sketch_reach)};
  }
  const Step& step = test.steps[finding.step];
  const bool on_map = step.op == "visible" || step.op.starts_with("reveal");
  const Map map = on_map ? map_from(test.given) : Map{};
  const auto symbol = [&](Tile tile) {
    const bool wall = on_map && map.wall(tile);
    if (want.contains(tile) != got.contains(tile)) return want.contains(tile) ? (wall ? 'M' : 'm') : (wall ? 'X' : 'x');
    if (on_map && step.args.size() > 0 && tile == tile_in(step.args)) return '@';
    return wall ? '#' : want.contains(tile) ? 'o' : '.';
  };
  return sketch_of(
      first, last,
      on_map ? "@ eye, # opaque, o seen, m missing, x extra (M, X when opaque)" : "o right, m missing, x extra",
      symbol);
}

}  // namespace

// Every call has one right answer, so there are no judges.
Module sight_module() { return {.name = "sight", .sketch = sketch_tiles}; }

}  // namespace tycho::conformance
