#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <limits>
#include <queue>
#include <vector>

#include "tycho/path/limits.hpp"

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
  Frontier() { clear(); }

  void clear() {
    ties_.clear();
    for (auto& lane : lanes_) lane.clear();
    heap_ = {};
    fronts_.fill(none);
    taken_key_ = 0;
    size_ = 0;
  }

  bool empty() const { return size_ == 0; }

  void push(double key, Tile tile) {
    ++size_;
    key = std::min(key, std::numeric_limits<double>::max());  // Not to be mistaken for `none`.
    const double rise = key - taken_key_, noise = taken_key_ * rounding;
    if (!(rise > noise)) return ties_.push_back(tile);
    const auto index = static_cast<int>(std::min(rise * lanes_per_unit, lane_count - 1.0));
    std::deque<Entry>& lane = lanes_[index];
    if (lane.empty() || key + noise >= lane.back().key) {
      lane.push_back({key, tile});
      fronts_[index] = lane.front().key;
    } else {
      heap_.push({key, tile});
    }
  }

  Tile pop() {
    --size_;
    if (ties_.empty()) {
      const Entry least = pop_least();
      taken_key_ = least.key;
      return least.tile;
    }
    const Tile tile = ties_.back();
    ties_.pop_back();
    return tile;
  }

 private:
  struct Entry {
    double key;
    Tile tile;
    bool operator>(const Entry& other) const { return key > other.key; }
  };

  // On even ground a key rises by 0.59, 0.83, 1.41, 2 or 2.83, and each of these gets a lane of its own.
  static constexpr int lane_count = 8;
  static constexpr double lanes_per_unit = 2.6;
  static constexpr double none = std::numeric_limits<double>::infinity();

  Entry pop_least() {
    // A knock-out, whose matches need no branch and do not wait for each other.
    const auto lesser = [this](int a, int b) { return a + (b - a) * static_cast<int>(fronts_[b] < fronts_[a]); };
    const int index = lesser(lesser(lesser(0, 1), lesser(2, 3)), lesser(lesser(4, 5), lesser(6, 7)));
    if (!heap_.empty() && heap_.top().key < fronts_[index]) {
      const Entry least = heap_.top();
      heap_.pop();
      return least;
    }
    std::deque<Entry>& lane = lanes_[index];
    const Entry least = lane.front();
    lane.pop_front();
    fronts_[index] = lane.empty() ? none : lane.front().key;
    return least;
  }

  std::vector<Tile> ties_;
  std::array<std::deque<Entry>, lane_count> lanes_;
  std::array<double, lane_count> fronts_;  // Each lane's least key.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
  double taken_key_;
  std::size_t size_;
};

}  // namespace tycho::path
