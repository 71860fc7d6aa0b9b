#pragma once

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "tycho/city/detail/bucket_queue.hpp"
#include "tycho/city/rides.hpp"

namespace tycho::city::detail {

// Dijkstra's algorithm over a city's places. The caller takes them in order of time, and offers the rides from each.
class Search {
 public:
  // In a block that `is_skipped`, only entries may be offered: the places that a ride from another block or from the
  // helipad leads to. Only they take memory.
  Search(const City& city, Place from, const std::function<bool(int x, int y)>& is_skipped);

  // The nearest place not yet taken. Empty when none is left.
  std::optional<Place> take();

  // Both are from the place last taken.
  void offer_rides(const Levels& levels);
  void offer(const Ride& ride) {
    const int time = queue_.now() + ride.time;
    Arrival& known = arrivals_[number_of(ride.to)];
    if (time >= known.time) return;
    known = {time, here_, ride.by};
    queue_.push(time, PackedPlace(ride.to));
  }

  // Both are of the place last taken.
  int time() const { return queue_.now(); }
  std::vector<Ride> legs() const;

 private:
  // The quickest known ride to a place, in 12 bytes.
  struct Arrival {
    int time = std::numeric_limits<int>::max();
    PackedPlace from{};
    Transport by = Transport::walk;
  };

  // Numbers a block's places from 0, its entries first.
  struct Slots {
    Slots();
    std::array<std::array<int, core_spot + 1>, 3> by_track_and_spot{};
    int entry_count = 0, count = 0;
  };
  static const Slots& slots();

  int number_of(const Place& place) const {
    return first_numbers_[place.y * city_.size() + place.x] +
           slots_.by_track_and_spot[static_cast<int>(place.track)][place.spot];
  }

  City city_;
  Place from_;
  PackedPlace here_{};  // The place last taken.
  const Slots& slots_ = slots();
  std::vector<int> first_numbers_;  // By block.
  std::vector<Arrival> arrivals_;   // By number.
  BucketQueue queue_;
  std::vector<Ride> onward_;
};

}  // namespace tycho::city::detail
