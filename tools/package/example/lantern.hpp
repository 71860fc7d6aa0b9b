#pragma once

#include <cstdint>
#include <vector>

#include "tycho/collide/space.hpp"
#include "tycho/dungeon/level.hpp"
#include "tycho/grid/grid.hpp"
#include "tycho/path/astar.hpp"
#include "tycho/render/renderer.hpp"
#include "tycho/sight/view.hpp"

// Find the coin in each room of a dark dungeon, before the ghost finds you.
class Lantern {
 public:
  static constexpr tycho::Size view{80, 44};
  static constexpr int tile_px = 4;

  explicit Lantern(std::uint32_t seed);

  // The hero tries to go one tile's length in that direction, and the ghost follows at half the pace.
  void play(tycho::Tile direction);
  // The first step of a shortest walk to the nearest coin.
  tycho::Tile hint();
  void draw(tycho::render::Renderer& renderer);

  tycho::Tile hero() const { return tycho::tile_under(hero_, tile_px); }
  int coins_left() const { return static_cast<int>(coins_.size()); }
  bool caught() const { return ghost_ == hero(); }
  bool over() const { return caught() || coins_.empty(); }

 private:
  // The walls are stored once: the grid is over the level's own cells, and all the rest read the grid.
  tycho::dungeon::Level level_;
  tycho::grid::Grid world_;
  tycho::collide::Space space_;
  tycho::path::AStar search_;

  tycho::Point hero_;
  tycho::Tile ghost_;
  std::vector<tycho::Tile> coins_;
  tycho::sight::Revealed revealed_;
  int turn_ = 0;
};
