#include "tycho/city/detail/search.hpp"

#include <algorithm>

namespace tycho::city::detail {
namespace {

bool some_block_has(int spot, Track track) {
  if (track == Track::none || spot == station_spot) return true;
  return spot < block_buildings && is_subway_stop(spot, track);
}

// Pavements and tracks come in at the far ends of the faces, flights at the helipad, and its elevators at the corners.
bool is_entry(int spot, Track track) {
  if (spot >= block_buildings) return spot == helipad_spot;
  const int offset = offset_of(spot);
  return offset == 0 || offset == quadrant_buildings - 1 || (offset == corner_offset && track == Track::none);
}

}  // namespace

Search::Slots::Slots() {
  const auto number = [this](bool entries) {
    for (const Track track : {Track::none, Track::horizontal, Track::vertical}) {
      for (int spot = 0; spot <= core_spot; ++spot) {
        if (!some_block_has(spot, track) || is_entry(spot, track) != entries) continue;
        by_track_and_spot[static_cast<int>(track)][spot] = count++;
      }
    }
  };
  number(true);
  entry_count = count;
  number(false);
}

const Search::Slots& Search::slots() {
  static const Slots shared;
  return shared;
}

Search::Search(const City& city, Place from, const std::function<bool(int x, int y)>& is_skipped)
    : city_(city), from_(from) {
  int count = 0;
  for (int y = 0; y < city.size(); ++y) {
    for (int x = 0; x < city.size(); ++x) {
      first_numbers_.push_back(count);
      count += is_skipped(x, y) ? slots_.entry_count : slots_.count;
    }
  }
  arrivals_.resize(count);
  arrivals_[number_of(from)].time = 0;
  queue_.push(0, PackedPlace(from));
}

std::optional<Place> Search::take() {
  while (!queue_.empty()) {
    here_ = queue_.pop();
    const Place here = here_.unpacked();
    if (arrivals_[number_of(here)].time == queue_.now()) return here;  // Else it was taken at an earlier time.
  }
  return {};
}

void Search::offer_rides(const Levels& levels) {
  const Place here = here_.unpacked();
  // A second taxi from a building is never quicker than staying in the first, and taxis are most of the graph.
  const bool left_a_taxi = arrivals_[number_of(here)].by == Transport::taxi && here.is_building();
  onward_.clear();
  add_rides(city_, here, left_a_taxi ? Levels(levels).set(Transport::taxi, 0) : levels, onward_);
  for (const Ride& ride : onward_) offer(ride);
}

std::vector<Ride> Search::legs() const {
  std::vector<Ride> legs;
  for (Place at = here_.unpacked(); at != from_;) {
    const Arrival& last = arrivals_[number_of(at)];
    legs.push_back({last.by, at, last.time - arrivals_[number_of(last.from.unpacked())].time});
    at = last.from.unpacked();
  }
  std::ranges::reverse(legs);
  return legs;
}

}  // namespace tycho::city::detail
