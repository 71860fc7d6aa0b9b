#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace tycho {

// A tile's position, or a step between tiles. x grows to the right and y downwards.
struct Tile {
  int x = 0, y = 0;

  bool operator==(const Tile&) const = default;
  // Reading order: by row, then column.
  std::strong_ordering operator<=>(const Tile& other) const { return y != other.y ? y <=> other.y : x <=> other.x; }
  Tile operator+(Tile step) const { return {x + step.x, y + step.y}; }
  Tile operator-(Tile step) const { return {x - step.x, y - step.y}; }
};

// In reading order.
inline constexpr std::array<Tile, 8> eight_ways{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// "(3, 4)"
std::string to_string(Tile tile);

// w × h tiles, each wall or floor. Everything outside is wall.
class WallMap {
 public:
  WallMap() = default;
  // One cell a tile in reading order, 0 for floor. Any other count of cells is refused.
  WallMap(int w, int h, std::vector<std::uint8_t> cells);

  int w() const { return w_; }
  int h() const { return h_; }
  const std::vector<std::uint8_t>& cells() const { return cells_; }
  bool holds(Tile tile) const { return tile.x >= 0 && tile.x < w_ && tile.y >= 0 && tile.y < h_; }
  bool is_wall(Tile tile) const { return !holds(tile) || cells_[index(tile)] != 0; }
  bool is_floor(Tile tile) const { return !is_wall(tile); }
  // The map must hold the tile.
  void set_wall(Tile tile, bool wall) { cells_[index(tile)] = wall; }

  bool operator==(const WallMap&) const = default;

 private:
  std::size_t index(Tile tile) const { return static_cast<std::size_t>(tile.y) * w_ + tile.x; }

  int w_ = 0, h_ = 0;
  std::vector<std::uint8_t> cells_;
};

}  // namespace tycho
