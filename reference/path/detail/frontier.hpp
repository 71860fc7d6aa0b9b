#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

#include "tycho/path/detail/queues.hpp"

namespace tycho::path {

// Costs within this share of each other count as equal: they differ only by the rounding of their sums. Over the
// longest possible walk that adds up to under one part in a million.
inline constexpr double rounding = 64 * std::numeric_limits<double>::epsilon();

// A search's open tiles, least key first. A tile may be entered again with a lower key, and then comes out twice.
//
// Keys are taken in rising order, and a new key lies above the last one taken by one of a few amounts. Keys that rise
// by the same amount therefore arrive sorted, and can wait in a plain queue, a lane. Only the rest need a heap.
// Keys that do not rise at all go on a stack: taking the newest of those first heads straight for the goal.
class Frontier {
 public:
  // Enters the first tile of a search. The frontier must be empty.
  void start_at(Tile tile) {
    taken_key_ = 0;
    push(0, tile);
  }

  bool empty() const { return size_ == 0; }

  void push(double key, Tile tile) {
    enter({std::min(key, std::numeric_limits<double>::max()), tile});  // Not to be mistaken for `no_key`.
    ++size_;
  }

  Tile pop() {
    --size_;
    return ties_.empty() ? pop_least() : ties_.pop();
  }

 private:
  // On even ground a key rises by 0.59, 0.83, 1.41, 2 or 2.83, and each of these gets a lane of its own.
  static constexpr int lane_count = 8;
  static constexpr double lanes_per_unit = 2.6;

  void enter(KeyedTile entry) {
    const double rise = entry.key - taken_key_, noise = taken_key_ * rounding;
    if (!(rise > noise)) return ties_.push(entry.tile);
    SortedQueue& lane = lanes_[static_cast<int>(std::min(rise * lanes_per_unit, lane_count - 1.0))];
    if (entry.key + noise < lane.last_key() && !lane.empty()) return heap_.push(entry);
    lane.push(entry);
  }

  Tile pop_least() {
    const auto lesser = [](double a, double b) { return a < b ? a : b; };
    const auto of_pair = [&](int first) { return lesser(lanes_[first].least_key(), lanes_[first + 1].least_key()); };
    taken_key_ = lesser(lesser(of_pair(0), of_pair(2)), lesser(of_pair(4), of_pair(6)));
    if (heap_.least_key() < taken_key_) {
      taken_key_ = heap_.least_key();
      return heap_.pop();
    }
    // One lane tends to win many times running. The processor predicts this loop, and starts on the tile early.
    auto lane = lanes_.begin();
    while (lane->least_key() > taken_key_) ++lane;
    return lane->pop();
  }

  Stack ties_;
  std::array<SortedQueue, lane_count> lanes_;
  Heap heap_;
  double taken_key_ = 0;
  std::size_t size_ = 0;
};

}  // namespace tycho::path
