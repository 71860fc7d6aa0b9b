#include "tycho/collide/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "tycho/common/arithmetic.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::collide {
namespace {

using arithmetic::lerp;

// A whole number as a column or a row. One too large for that, or NaN, is as far outside the grid as can be.
std::int64_t to_index(double whole) {
  constexpr double farthest = 0x1p61;
  return static_cast<std::int64_t>(std::max(-farthest, std::min(whole, farthest)));
}

// [collide.tiles.table]
bool solid_in(const SolidTable& table, std::int64_t value) {
  return static_cast<std::uint64_t>(value) < table.size() && table[value] != 0;
}

// Columns or rows, both ends included.
struct Span {
  std::int64_t first, last;
};

Span span_under(double low, double high, double size) {
  return {to_index(std::floor(low / size)), to_index(std::ceil(high / size)) - 1};
}

Span clipped(Span span, std::int64_t count) {
  return {std::max<std::int64_t>(span.first, 0), std::min(span.last, count - 1)};
}

}  // namespace

Tiles::Tiles(grid::Grid& grid, int layer, TileOptions options)
    : grid_(&grid), layer_(layer), options_(std::move(options)) {
  if (!(options_.size > 0)) throw Refusal("the tile size must be over 0, not " + std::to_string(options_.size));
  if (layer < 0 || layer >= grid.layer_count()) throw Refusal("the grid has no layer " + std::to_string(layer));
}

// [collide.tiles.outside] The grid answers its edge value there. Its positions are narrower than ours.
Square Tiles::tile(std::int64_t column, std::int64_t row) const {
  const auto narrow = [](std::int64_t index) { return std::in_range<int>(index) ? static_cast<int>(index) : -1; };
  return {column, row, grid_->get(layer_, narrow(column), narrow(row))};
}

bool Tiles::is_solid(const Square& tile) const { return solid_in(options_.solid, tile.value); }

// [collide.tiles.tile-at]
Square Tiles::tile_at(Point point) const {
  return tile(to_index(std::floor(point.x / size())), to_index(std::floor(point.y / size())));
}

// [collide.tiles.square] [collide.tiles.other-table]
bool Tiles::at(Point point, const SolidTable& table) const {
  return is_smooth() ? smooth_at(point, table) : solid_in(table, tile_at(point).value);
}

// [collide.smooth.blend]
bool Tiles::smooth_at(Point point, const SolidTable& table) const {
  const Point from_middles{point.x / size() - 0.5, point.y / size() - 0.5};
  const Point corner{std::floor(from_middles.x), std::floor(from_middles.y)};
  const std::int64_t i = to_index(corner.x), j = to_index(corner.y);
  const bool nw = solid_in(table, tile(i, j).value);
  const bool ne = solid_in(table, tile(i + 1, j).value);
  const bool sw = solid_in(table, tile(i, j + 1).value);
  const bool se = solid_in(table, tile(i + 1, j + 1).value);
  if (nw == ne && nw == sw && nw == se) return nw;

  const Smooth& smooth = *options_.smooth;
  const double u = from_middles.x - corner.x, v = from_middles.y - corner.y;
  double blend = lerp(lerp(nw, ne, u), lerp(sw, se, u), v);
  if (nw == se && ne == sw) blend *= smooth.pinch;                         // [collide.smooth.pinch]
  if (smooth.noise) blend += smooth.amp * smooth.noise(point.x, point.y);  // [collide.smooth.noise]
  return blend > 0.5;
}

// [collide.tiles.box]
std::optional<Box> Tiles::box(const Box& area) const {
  Span columns = span_under(area.x0, area.x1, size());
  Span rows = span_under(area.y0, area.y1, size());
  // An open outside need not be searched, and a solid one ends the search: so a huge box costs no more than the grid.
  if (!solid_in(options_.solid, grid_->edge(layer_))) {
    columns = clipped(columns, grid_->width());
    rows = clipped(rows, grid_->height());
  }
  if (columns.first > columns.last) return std::nullopt;

  std::int64_t searched = 0;
  for (std::int64_t row = rows.first; row <= rows.last; ++row) {
    for (std::int64_t column = columns.first; column <= columns.last; ++column) {
      if (++searched > max_tiles_under_box) {
        throw Refusal("the box is past the limit of " + std::to_string(max_tiles_under_box) + " open tiles");
      }
      if (!is_solid(tile(column, row))) continue;
      const Point corner{column * size(), row * size()};
      return Box{corner.x, corner.y, corner.x + size(), corner.y + size()};
    }
  }
  return std::nullopt;
}

}  // namespace tycho::collide
