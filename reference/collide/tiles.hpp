#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "tycho/collide/shapes.hpp"
#include "tycho/common/pinned.hpp"
#include "tycho/grid/grid.hpp"

namespace tycho::collide {

// Limit (spec/collide.md).
inline constexpr std::int64_t max_tiles_under_box = 1 << 25;

// By tile value: not 0 is solid. A value that it does not hold is open.
using SolidTable = std::vector<std::uint8_t>;

struct Smooth {
  std::function<double(double x, double y)> noise;  // In -1…1, at a world point. None counts as 0.
  double amp = 0;                                   // [collide.smooth.noise]
  double pinch = 0.55;                              // [collide.smooth.pinch]
};

struct TileOptions {
  double size = 0;  // A tile's side in px. Must be over 0.
  SolidTable solid;
  std::optional<Smooth> smooth;  // Square tiles when left out.
};

// A grid's layer as something solid (spec/collide.md). Asking can make the grid's chunks. Throws Refusal.
class Tiles : Pinned {
 public:
  // [collide.live.tiles] The grid is read at every query, so it must outlive this, and any space given this.
  Tiles(grid::Grid& grid, int layer, TileOptions options);

  double size() const { return options_.size; }
  bool is_smooth() const { return options_.smooth.has_value(); }

  // Is the point solid, by this source's table or by another?
  bool at(Point point) const { return at(point, options_.solid); }
  bool at(Point point, const SolidTable& table) const;
  // The square tile under a point, smooth or not.
  Square tile_at(Point point) const;
  // The first solid square under a box, smooth or not.
  std::optional<Box> box(const Box& area) const;

  Square tile(std::int64_t column, std::int64_t row) const;
  bool is_solid(const Square& tile) const;

 private:
  friend class Space;

  bool smooth_at(Point point, const SolidTable& table) const;

  grid::Grid* grid_;
  int layer_;
  TileOptions options_;
};

}  // namespace tycho::collide
