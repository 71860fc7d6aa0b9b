#include <array>
#include <cmath>
#include <cstdint>

#include "tycho/render/software/detail/finish.hpp"
#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {
namespace {

// Cell i has the pixels from edge i up to edge i + 1.
std::vector<int> cell_edges(double corner, double cell, int pixels) {
  std::vector<int> edges(static_cast<int>(std::ceil(pixels / cell)) + 3);
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = static_cast<int>(std::floor(corner + i * cell));
  return edges;
}

// [render.bloom.mean]
Pixel mean(const Plane& glow, IntBox cell) {
  const IntBox inside = intersect(cell, whole(glow.size()));
  std::array<std::uint64_t, 3> sums{};
  for (int y = inside.y0; y < inside.y1; ++y) {
    for (int x = inside.x0; x < inside.x1; ++x) {
      for (int channel = 0; channel < 3; ++channel) sums[channel] += glow.row(y)[x] >> 8 * channel & 255;
    }
  }
  const double count = 1.0 * cell.w() * cell.h();
  const auto tone = [&](int channel) { return static_cast<float>(sums[channel] / count); };
  return store({tone(0), tone(1), tone(2), 0});
}

}  // namespace

// [render.bloom.grid]
BloomTable make_bloom_table(const Plane& glow, BloomPass pass, Point camera) {
  const Point corner = camera + Point{std::floor(-camera.x / pass.cell), std::floor(-camera.y / pass.cell)} * pass.cell;
  const std::vector<int> columns = cell_edges(corner.x, pass.cell, glow.size().w);
  const std::vector<int> rows = cell_edges(corner.y, pass.cell, glow.size().h);
  Plane means({static_cast<int>(columns.size()) - 1, static_cast<int>(rows.size()) - 1});
  for (int j = 0; j < means.size().h; ++j) {
    for (int i = 0; i < means.size().w; ++i) {
      means.row(j)[i] = mean(glow, {columns[i], rows[j], columns[i + 1], rows[j + 1]});
    }
  }
  return {pass, corner, std::move(means)};
}

// [render.bloom.sum] [render.bloom.canvas]
void finish_with_bloom(const Plane& lit, const std::vector<BloomTable>& tables, Plane& canvas) {
  const IntBox shown = intersect(whole(lit.size()), whole(canvas.size()));
  std::vector<RowSampler> samplers;
  for (const BloomTable& table : tables) {
    samplers.emplace_back(table.means, shown.w(), [&](int x) { return (x + 0.5 - table.corner.x) / table.pass.cell; });
  }
  canvas.fill(opaque_black);
  std::vector<Tones> sums(shown.w());
  for (int y = 0; y < shown.h(); ++y) {
    std::transform(lit.row(y), lit.row(y) + shown.w(), sums.begin(), load);
    for (std::size_t index = 0; index < tables.size(); ++index) {
      const auto& [pass, corner, means] = tables[index];
      samplers[index].add((y + 0.5 - corner.y) / pass.cell, static_cast<float>(pass.strength), sums);
    }
    std::transform(sums.begin(), sums.end(), canvas.row(y), [](Tones sum) { return store(sum) | opaque_black; });
  }
}

}  // namespace tycho::render::software
