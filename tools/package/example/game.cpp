// Walks round a wall.
#include <iostream>

#include "tycho/grid/grid.hpp"
#include "tycho/path/astar.hpp"

int main() {
  tycho::grid::Grid world({.w = 7, .h = 6, .layers = {{.name = "walls"}}});
  world.fill(0, {3, 0, 4, 5}, 1);
  const auto open = [&](tycho::path::Tile tile) { return world.get(0, tile.x, tile.y) == 0; };
  const auto walk = tycho::path::AStar({7, 6}).find({0, 0}, {6, 0}, open);
  if (!walk) return 1;
  std::cout << walk->size() << " steps\n";
}
