#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "tycho/path/tile.hpp"

namespace tycho::path {

// A search's open tiles, least key first. A tile may be entered again with a lower key, and then comes out twice.
//
// A step towards the goal leaves cost plus estimate as it was, so many keys tie with the one that was taken last.
// Those go on a stack and skip the heap. Taking the newest of them first also heads straight for the goal.
class Frontier {
 public:
  void clear() {
    heap_.clear();
    ties_.clear();
    tie_bound_ = 0;
  }

  bool empty() const { return ties_.empty() && heap_.empty(); }

  void push(double key, Tile tile) {
    if (key <= tie_bound_) return ties_.push_back(tile);
    heap_.emplace_back();
    rise(heap_.size() - 1, {key, tile});
  }

  Tile pop() {
    if (ties_.empty()) return pop_heap();
    const Tile tile = ties_.back();
    ties_.pop_back();
    return tile;
  }

 private:
  struct Entry {
    double key;
    Tile tile;
  };

  // Keys this close differ only by the rounding of their sums.
  static constexpr double rounding = 256 * std::numeric_limits<double>::epsilon();

  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.key < heap_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = entry;
  }

  // The hole sinks to the bottom without a branch to mispredict, and the last entry rises from there.
  Tile pop_heap() {
    const Entry least = heap_.front();
    tie_bound_ = least.key + least.key * rounding;
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < heap_.size(); child = 2 * hole + 1) {
      child += heap_[child + 1].key < heap_[child].key ? 1 : 0;
      heap_[hole] = heap_[child];
      hole = child;
    }
    rise(hole, heap_.back());
    heap_.pop_back();
    return least.tile;
  }

  std::vector<Entry> heap_;
  std::vector<Tile> ties_;
  double tie_bound_ = 0;
};

}  // namespace tycho::path
