#include "tycho/path/detail/queues.hpp"

#include <algorithm>

namespace tycho::path {

void Stack::push(Tile tile) { tiles_.push_back(tile); }

// Each slot is copied into the new half, so it is found whichever half the wider mask points to.
void SortedQueue::grow() {
  const auto old_size = std::ssize(ring_);
  ring_.resize(2 * ring_.size());
  std::copy_n(ring_.begin(), old_size, ring_.begin() + old_size);
  mask_ = ring_.size() - 1;
}

void Heap::push(KeyedTile entry) {
  entries_.emplace_back();
  sift_up(entries_.size() - 1, entry);
}

// The hole at the top sinks to the bottom along the lesser children, and the last entry rises from there.
Tile Heap::pop() {
  const Tile least = entries_.front().tile;
  const std::size_t last = entries_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    if (child + 1 < last && entries_[child + 1].key <= entries_[child].key) ++child;
    entries_[hole] = entries_[child];
    hole = child;
  }
  sift_up(hole, entries_.back());
  entries_.pop_back();
  return least;
}

void Heap::sift_up(std::size_t hole, KeyedTile entry) {
  while (hole > 0) {
    const std::size_t parent = (hole - 1) / 2;
    if (entries_[parent].key <= entry.key) break;
    entries_[hole] = entries_[parent];
    hole = parent;
  }
  entries_[hole] = entry;
}

}  // namespace tycho::path
