#include "tycho/path/astar.hpp"

#include <cmath>
#include <string>

#include "tycho/common/refusal.hpp"
#include "tycho/path/detail/number_text.hpp"

namespace tycho::path {

// [path.find.cap] [path.find.cap-exact] [path.find.diag]
// [path.find.any-cost] The estimate must never overshoot. A diag under 1 makes a zigzag cheaper than a straight line,
// and one over 2 makes two straight steps cheaper than a diagonal.
AStar::AStar(Size size, SearchOptions options)
    : size_(checked(size)),
      cap_(options.cap == 0 ? std::numeric_limits<int>::max() : options.cap),
      diag_(options.diag == 0 ? 1.414 : options.diag),
      least_cost_(options.least_cost),
      per_tile_(least_cost_ * std::min(diag_, 1.0)),
      per_corner_(least_cost_ * std::min(diag_, 2.0) - 2 * per_tile_),
      visits_(size.area()) {
  if (cap_ < 0) throw Refusal("cap cannot be negative: " + std::to_string(cap_));
  if (diag_ < 0 || !std::isfinite(diag_)) throw Refusal("diag must be a positive number, not " + std::to_string(diag_));
  if (least_cost_ < 0 || !std::isfinite(least_cost_)) {
    throw Refusal("the least cost of a step must be 0 or more, not " + number_text(least_cost_));
  }
}

void AStar::refuse_step(Tile to, Tile from, double cost) const {
  throw Refusal("the step from " + to_string(from) + " to " + to_string(to) + " costs " + number_text(cost) +
                ", but SearchOptions::least_cost is " + number_text(least_cost_));
}

// [path.find.repeatable] Visits that carry an earlier search's number count as unseen.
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
