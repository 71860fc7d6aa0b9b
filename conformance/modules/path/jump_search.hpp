#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/modules/common/tiles.hpp"

namespace tycho::conformance::path {

// The oracle of the Moving AI benchmarks, which are too many and too large for Dijkstra's algorithm: jump point search,
// with no corner cut. A straight step costs 1 and a diagonal √2. It holds 13 bytes a tile.
class JumpSearch {
 public:
  // `symbols` has a character for each tile, in reading order. Those among `walkable` are.
  JumpSearch(int w, int h, std::string_view symbols, std::string_view walkable);

  // Of a shortest walk between two walkable tiles. Empty where there is none.
  std::optional<double> length(tiles::Tile start, tiles::Tile goal);

 private:
  using Tile = tiles::Tile;

  // The map lies inside a border of walls.
  int index(Tile tile) const { return (tile.y + 1) * w_ + tile.x + 1; }
  bool is_open(Tile tile) const { return open_[index(tile)] != 0; }
  // Whether one who comes that way to the tile has just passed the end of a wall on that side.
  bool wall_ends(Tile tile, Tile way, Tile side) const {
    return is_open(tile + side) && !is_open(tile + side + Tile{-way.x, -way.y});
  }
  // A tile's place in the stops of a straight way, where each step that way adds 1.
  int place_along(Tile way, Tile tile) const;
  // The next tile that way at which a shortest walk may have to turn, or the goal.
  std::optional<Tile> jump_straight(Tile from, Tile way, Tile goal) const;
  std::optional<Tile> jump_diagonally(Tile from, Tile way, Tile goal) const;

  int w_, h_;
  std::string open_;
  std::array<std::string, 4> stops_;  // For each straight way: 1 at a wall, and just past a wall's end.
  std::vector<double> least_;         // Infinite between searches.
};

}  // namespace tycho::conformance::path
