#include "tycho/path/astar.hpp"

#include <cmath>
#include <span>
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
      costs_(size.area(), unseen),
      previous_(size.area()),
      taken_(size.area()) {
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

// [path.find.repeatable] Each tile that the last search gave a cost was taken, or is still open.
void AStar::begin_search(Tile start, Tile goal) {
  for (const std::uint32_t index : std::span(taken_).first(taken_count_)) costs_[index] = unseen;
  taken_count_ = 0;
  while (!open_.empty()) costs_[size_.index(open_.pop())] = unseen;

  goal_ = goal;
  open_.start_at(start);
  costs_[size_.index(start)] = 0;
}

Walk AStar::walk_back(Tile start) const {
  Walk walk;
  for (Tile tile = goal_; tile != start;) {
    walk.push_back(tile);
    const auto previous = static_cast<int>(previous_[size_.index(tile)]);
    tile = {previous % size_.w, previous / size_.w};
  }
  std::reverse(walk.begin(), walk.end());
  return walk;
}

}  // namespace tycho::path
