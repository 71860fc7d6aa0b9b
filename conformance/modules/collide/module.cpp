#include <fmt/format.h>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

// The tiles round a query's first point, as they stood. Lists of shapes need no map: they can be read in the case.
std::optional<TileSketch> sketch_tiles(const Case& test, const Finding& finding, const Value& /*got*/) {
  const Step& step = test.steps[finding.step];
  const scene::Scene scene(test, finding.step);
  const bool feels_tiles =
      step.op != "way" && step.op != "ladderAt" && step.op != "replace" && step.op != "setTile" && step.args.size() > 0;
  if (!feels_tiles || scene.layers.size() != 1 || scene.layers[0].size() <= 0) return std::nullopt;

  constexpr int reach = 3;
  const scene::TileLayer& layer = scene.layers[0];
  const int first = step.op.starts_with("tiles.") ? 1 : 0;
  const int column = layer.index_under(step.args.number(first)), row = layer.index_under(step.args.number(first + 1));
  TileSketch sketch{.x0 = column - 2 * reach,
                    .y0 = row - reach,
                    .legend = fmt::format("{} tiles of {} px, # solid; the first point is in o (open) or X (solid)",
                                          layer.is_smooth() ? "smooth" : "square", layer.size())};
  for (int y = sketch.y0; y <= row + reach; ++y) {
    std::string& line = sketch.rows.emplace_back();
    for (int x = sketch.x0; x <= column + 2 * reach; ++x)
      line += (x == column && y == row ? "oX" : ".#")[layer.is_solid(x, y)];
  }
  return sketch;
}

}  // namespace

// Every query has one right answer, so there are no judges.
Module collide_module() { return {.name = "collide", .sketch = sketch_tiles}; }

}  // namespace tycho::conformance
