#pragma once

#include <vector>

#include "tycho/city/detail/packed_place.hpp"

namespace tycho::city::detail {

// Places in order of time, as a ring with a bucket for each second. A time is never before `now`, nor a whole ring
// after.
class BucketQueue {
 public:
  bool empty() const { return waiting_ == 0; }
  // The time of the place last popped.
  int now() const { return now_; }

  void push(int time, PackedPlace place) {
    ring_[time % ring_size].push_back(place);
    ++waiting_;
  }

  PackedPlace pop() {
    while (ring_[now_ % ring_size].empty()) ++now_;
    std::vector<PackedPlace>& due = ring_[now_ % ring_size];
    const PackedPlace place = due.back();
    due.pop_back();
    --waiting_;
    return place;
  }

 private:
  // The longest ride takes 912 s, by metro between far corners. The longest shortcut takes 1524 s, on foot.
  static constexpr int ring_size = 2048;
  std::vector<std::vector<PackedPlace>> ring_{ring_size};
  int now_ = 0;
  int waiting_ = 0;
};

}  // namespace tycho::city::detail
