#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

namespace tycho::grid {

// Whole tiles. x1 and y1 are just outside.
struct Box {
  int x0, y0, x1, y1;
  bool operator==(const Box&) const = default;
};

// A tile's or a chunk's column and row. Positions sort in reading order.
struct Position {
  int x, y;
  bool operator==(const Position&) const = default;
  std::strong_ordering operator<=>(const Position& other) const { return y != other.y ? y <=> other.y : x <=> other.x; }
};

// A grid's bookkeeping, by chunks: what to repaint, and which tiles differ from the seed. It holds no tiles.
class Ledger {
 public:
  Ledger(int chunk_side, int layer_count) : side_(chunk_side), seeds_(layer_count) {}

  void note_change(int layer, Position tile, int before, int after);
  std::vector<Box> take_dirty();
  void seal();
  // In reading order.
  std::vector<Position> changed_tiles(int layer) const;

 private:
  // A chunk's seed values in reading order, with `unchanged` for a tile that is not listed.
  using Seeds = std::vector<std::int32_t>;
  static constexpr std::int32_t unchanged = -1;

  int side_;
  bool sealed_ = false;
  std::map<Position, Box> dirty_;
  std::vector<std::map<Position, Seeds>> seeds_;
};

}  // namespace tycho::grid
