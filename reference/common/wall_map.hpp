#pragma once

#include <cstdint>
#include <vector>

#include "tycho/common/cells.hpp"
#include "tycho/common/geometry.hpp"
#include "tycho/common/map_view.hpp"

namespace tycho {

// w × h tiles, each wall or floor. Everything outside is wall.
class WallMap {
 public:
  WallMap() = default;
  // One cell a tile in reading order, 0 for floor. Any other count of cells is refused.
  WallMap(int w, int h, std::vector<std::uint8_t> cells);

  int w() const { return size_.w; }
  int h() const { return size_.h; }
  const std::vector<std::uint8_t>& cells() const { return cells_; }
  // The same cells, to be written to.
  Cells array() { return {cells_}; }
  operator MapView() const { return {size_, cells_}; }

  bool holds(Tile tile) const { return size_.holds(tile); }
  bool is_wall(Tile tile) const { return !holds(tile) || cells_[size_.index(tile)] != 0; }
  bool is_floor(Tile tile) const { return !is_wall(tile); }
  // The map must hold the tile.
  void set_wall(Tile tile, bool wall) { cells_[size_.index(tile)] = wall; }

  bool operator==(const WallMap&) const = default;

 private:
  Size size_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace tycho
