#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "tycho/common/geometry.hpp"

// The three containers of a `Frontier`. Whatever allocates is out of line, which keeps a search's inner loop small.
namespace tycho::path {

struct KeyedTile {
  double key;
  Tile tile;
};

// The least key of an empty queue.
inline constexpr double no_key = std::numeric_limits<double>::infinity();

// For equal keys: the newest tile comes first.
class Stack {
 public:
  bool empty() const { return tiles_.empty(); }

  Tile pop() {
    const Tile tile = tiles_.back();
    tiles_.pop_back();
    return tile;
  }
  void push(Tile tile);

 private:
  std::vector<Tile> tiles_;
};

// For keys that arrive sorted: a ring buffer. The slot after the last tile holds `no_key`.
class SortedQueue {
 public:
  bool empty() const { return head_ == tail_; }
  double least_key() const { return least_key_; }
  double last_key() const { return last_key_; }

  Tile pop() {
    const Tile tile = ring_[head_++ & mask_].tile;
    least_key_ = ring_[head_ & mask_].key;
    return tile;
  }
  void push(KeyedTile entry) {
    if (tail_ - head_ == mask_) grow();
    last_key_ = entry.key;
    ring_[tail_++ & mask_] = entry;
    ring_[tail_ & mask_].key = no_key;
    least_key_ = ring_[head_ & mask_].key;
  }

 private:
  void grow();

  std::size_t head_ = 0, tail_ = 0;  // Counts of pops and pushes.
  std::size_t mask_ = 15;            // The ring's size is a power of two, and this is one less.
  std::vector<KeyedTile> ring_ = std::vector<KeyedTile>(mask_ + 1, {no_key, {}});
  double least_key_ = no_key, last_key_ = 0;
};

// For keys in any order: a binary heap. Standard libraries differ in which of two equal keys their
// `std::priority_queue` gives first, and that would give different walks on different platforms.
class Heap {
 public:
  double least_key() const { return entries_.empty() ? no_key : entries_.front().key; }

  Tile pop();
  void push(KeyedTile entry);

 private:
  void sift_up(std::size_t hole, KeyedTile entry);

  std::vector<KeyedTile> entries_;
};

}  // namespace tycho::path
