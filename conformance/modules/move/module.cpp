#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/modules/move/judges.hpp"
#include "conformance/runner/module.hpp"

namespace tycho::conformance {
namespace {

constexpr int cell_px = 4;

int cell_under(double px) { return static_cast<int>(std::clamp(std::floor(px / cell_px), -1e9, 1e9)); }

// Shapes show in every cell that they overlap, so that a thin one is not lost. Tiles and ellipses go by its middle.
char glyph_at(const scene::Scene& scene, int column, int row) {
  const scene::Rect cell{1.0 * column * cell_px, 1.0 * row * cell_px, (column + 1.0) * cell_px, (row + 1.0) * cell_px};
  const scene::Point middle{(cell.x0 + cell.x1) / 2, (cell.y0 + cell.y1) / 2};
  for (const scene::Rect& way : scene.ways) {
    if (way.x1 < cell.x0 || way.x0 >= cell.x1) continue;
    const double along = (std::min(std::max(middle.x, way.x0), way.x1) - way.x0) / std::max(1.0, way.x1 - way.x0);
    if (cell_under(way.y0 + (way.y1 - way.y0) * along) == row) return '-';
  }
  for (const auto& [ladder, reach] : scene.ladders) {
    if (cell_under(ladder.number("x")) == column && ladder.number("y0") < cell.y1 && ladder.number("y1") > cell.y0)
      return 'H';
  }
  const bool in_box =
      std::ranges::any_of(scene.boxes, [&](const scene::Rect& box) { return interiors_meet(box, cell); });
  return in_box || scene.touches(middle, 0) == true ? '#' : '.';
}

// What lies round the place where the body should have ended.
std::optional<TileSketch> sketch_place(const Case& test, const Finding& finding, const Value& got) {
  const Value wanted = finding.want.value_or(got);
  const int column = cell_under(wanted.number("x")), row = cell_under(wanted.number("y"));
  const scene::Scene scene(test, finding.step);
  if (std::ranges::any_of(scene.layers, [](const scene::TileLayer& layer) { return layer.size() <= 0; }))
    return std::nullopt;

  constexpr int aside = 10, below = 4;
  const int above = test.steps[finding.step].op == "step" ? 9 : below;  // A runner stands over its point.
  TileSketch sketch{
      .x0 = column - aside,
      .y0 = row - above,
      .legend = fmt::format("cells of {} px, # solid, - way, H ladder, @ body, ! where it wrongly went", cell_px)};
  for (int y = sketch.y0; y <= row + below; ++y) {
    std::string& line = sketch.rows.emplace_back();
    for (int x = sketch.x0; x <= column + aside; ++x) {
      const bool went_here = x == cell_under(got.number("x")) && y == cell_under(got.number("y"));
      line += x == column && y == row ? '@' : went_here ? '!' : glyph_at(scene, x, y);
    }
  }
  const auto is_bare = [](const std::string& line) { return line.find_first_of("#-H") == std::string::npos; };
  if (std::ranges::all_of(sketch.rows, is_bare)) return std::nullopt;
  return sketch;
}

}  // namespace

Module move_module() {
  return {.name = "move", .judges = move_judges(), .judge_for = move_judge_for, .sketch = sketch_place};
}

}  // namespace tycho::conformance
