#include "tycho/city/planner.hpp"

#include <algorithm>
#include <limits>

namespace tycho::city {
namespace {

// Places are numbered block by block, so that the search keeps plain arrays: the 103 spots, then each track's stops.
constexpr int spot_count = core_spot + 1;
constexpr int stop_slots = station_spot / 5 + 1;
constexpr int block_slots = spot_count + 2 * stop_slots;

// Stops are 6 buildings apart in a quadrant of 25, so a fifth of the spot tells them apart.
int number_of(const City& city, Place place) {
  const int block = (place.y * city.size() + place.x) * block_slots;
  if (place.track == Track::none) return block + place.spot;
  return block + spot_count + (place.track == Track::vertical ? stop_slots : 0) + place.spot / 5;
}

// Dijkstra's queue as a list for each second: times are whole, and no ride is as long as the ring.
class Timetable {
 public:
  bool empty() const { return waiting_ == 0; }
  int now() const { return now_; }
  void push(int time, Place place) {
    ring_[time % ring_size].push_back(place);
    ++waiting_;
  }
  Place pop() {
    while (ring_[now_ % ring_size].empty()) ++now_;
    std::vector<Place>& due = ring_[now_ % ring_size];
    const Place place = due.back();
    due.pop_back();
    --waiting_;
    return place;
  }

 private:
  static constexpr int ring_size = 1024;  // The longest ride, by metro between far corners, takes 912 s.
  std::vector<std::vector<Place>> ring_{ring_size};
  int now_ = 0;
  int waiting_ = 0;
};

// The quickest known way to a place, in 12 bytes: a full city has over a million.
struct Arrival {
  int time = std::numeric_limits<int>::max();
  std::uint8_t from_x = 0, from_y = 0, from_spot = 0;
  Track from_track = Track::none;
  Transport by = Transport::walk;

  Place from() const { return {from_x, from_y, from_spot, from_track}; }
};

Journey trace_back(const City& city, const std::vector<Arrival>& arrivals, Place from, Place to) {
  Journey journey{from, arrivals[number_of(city, to)].time, {}};
  for (Place at = to; at != from;) {
    const Arrival& last = arrivals[number_of(city, at)];
    journey.legs.push_back({last.by, at, last.time - arrivals[number_of(city, last.from())].time});
    at = last.from();
  }
  std::reverse(journey.legs.begin(), journey.legs.end());
  return journey;
}

}  // namespace

// [city.plan.quickest] [city.plan.legs] [city.plan.monotone]
std::optional<Journey> plan(const City& city, Place from, Place to, const Levels& levels) {
  require(city, from);
  require(city, to);
  // A second taxi from a building is never quicker than staying in the first, and taxis are most of the graph.
  const Levels without_taxis = Levels(levels).set(Transport::taxi, 0);

  std::vector<Arrival> arrivals(static_cast<std::size_t>(city.size()) * city.size() * block_slots);
  arrivals[number_of(city, from)].time = 0;
  Timetable timetable;
  timetable.push(0, from);
  std::vector<Ride> onward;
  while (!timetable.empty()) {
    const Place at = timetable.pop();
    const Arrival here = arrivals[number_of(city, at)];
    if (here.time < timetable.now()) continue;
    if (at == to) return trace_back(city, arrivals, from, to);

    onward.clear();
    add_rides(city, at, here.by == Transport::taxi && at.is_building() ? without_taxis : levels, onward);
    for (const Ride& ride : onward) {
      Arrival& there = arrivals[number_of(city, ride.to)];
      if (here.time + ride.time >= there.time) continue;
      there = {here.time + ride.time,
               static_cast<std::uint8_t>(at.x),
               static_cast<std::uint8_t>(at.y),
               static_cast<std::uint8_t>(at.spot),
               at.track,
               ride.by};
      timetable.push(there.time, ride.to);
    }
  }
  return {};  // [city.plan.none]
}

}  // namespace tycho::city
