#include "tycho/path/astar.hpp"

#include <cmath>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::path {

// [path.find.cap] [path.find.diag]
AStar::AStar(Extent extent, SearchOptions options)
    : extent_(extent),
      cap_(options.cap == 0 ? std::numeric_limits<int>::max() : options.cap),
      diag_(options.diag == 0 ? 1.414 : options.diag),
      visits_(extent.tile_count()) {
  if (cap_ < 0) throw Refusal("cap cannot be negative: " + std::to_string(cap_));
  if (diag_ < 0 || !std::isfinite(diag_)) throw Refusal("diag must be a positive number, not " + std::to_string(diag_));
}

// [path.find.repeatable] A new number disowns every visit of the searches before.
void AStar::begin_search(Tile start) {
  if (++search_ == 0) {
    visits_.assign(visits_.size(), {});
    search_ = 1;
  }
  visit(start) = {.cost = 0, .search = search_};
  open_.clear();
  open_.push(0, start);
}

Walk AStar::walk_back(Tile start, Tile goal) {
  Walk walk;
  for (Tile tile = goal; tile != start; tile = {tile.x - visit(tile).dx, tile.y - visit(tile).dy}) walk.push_back(tile);
  std::reverse(walk.begin(), walk.end());
  return walk;
}

}  // namespace tycho::path
