#include <benchmark/benchmark.h>

#include <limits>
#include <queue>
#include <string>
#include <utility>
#include <vector>

#include "tycho/city/planner.hpp"

namespace tycho::city {
namespace {

constexpr int no_journey = std::numeric_limits<int>::max();

struct Trip {
  Place from, to;
  Levels levels;
};

int tycho_time(const City& city, const Trip& trip) {
  const std::optional<Journey> journey = plan(city, trip.from, trip.to, trip.levels);
  return journey ? journey->time : no_journey;
}

// A block has 103 spots, and then each track's stops. Those are 6 buildings apart, so a fifth of the spot numbers them.
constexpr int spot_count = core_spot + 1, stop_count = station_spot / 5 + 1;
constexpr int block_places = spot_count + 2 * stop_count;

int number_of(const City& city, Place place) {
  const int block = (place.y * city.size() + place.x) * block_places;
  if (place.track == Track::none) return block + place.spot;
  return block + spot_count + (place.track == Track::vertical ? stop_count : 0) + place.spot / 5;
}

// The textbook's Dijkstra over the same rides: a binary heap and flat arrays. It stops at the goal, and is spared
// the work of keeping the legs.
int dijkstra_time(const City& city, const Trip& trip) {
  using Open = std::pair<int, Place>;
  const auto later = [](const Open& a, const Open& b) { return a.first > b.first; };
  std::priority_queue<Open, std::vector<Open>, decltype(later)> open;
  std::vector<int> times(static_cast<std::size_t>(city.size()) * city.size() * block_places, no_journey);
  std::vector<Ride> onward;
  open.emplace(times[number_of(city, trip.from)] = 0, trip.from);
  while (!open.empty()) {
    const auto [now, at] = open.top();
    open.pop();
    if (now > times[number_of(city, at)]) continue;
    if (at == trip.to) return now;
    onward.clear();
    add_rides(city, at, trip.levels, onward);
    for (const Ride& ride : onward) {
      int& known = times[number_of(city, ride.to)];
      if (now + ride.time < known) open.emplace(known = now + ride.time, ride.to);
    }
  }
  return no_journey;
}

void by_tycho(benchmark::State& state, const Trip& trip) {
  const City city(1);
  while (state.KeepRunning()) benchmark::DoNotOptimize(tycho_time(city, trip));
}

void by_dijkstra(benchmark::State& state, const Trip& trip) {
  const City city(1);
  int time = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(time = dijkstra_time(city, trip));
  if (time != tycho_time(city, trip)) state.SkipWithError("the planner and Dijkstra disagree on the journey's time");
}

void add(const std::string& work, const std::string& name, const Trip& trip) {
  benchmark::RegisterBenchmark((work + "/tycho/" + name).c_str(), by_tycho, trip)->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark((work + "/dijkstra/" + name).c_str(), by_dijkstra, trip)->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  const Place north_west{0, 0, 99}, south_east{99, 99, 0}, middle{50, 50, 0};
  add("city-plan", "on-foot", {north_west, south_east, {}});
  add("city-plan", "taxi-and-subway",
      {north_west, south_east, Levels().set(Transport::taxi, 1).set(Transport::subway, 1)});
  add("city-plan", "all-unlocked", {north_west, south_east, Levels::all(1)});
  // The worst case. Tier 2 flies to this helipad, but nothing leads up to tier 2, so the whole city is searched.
  add("city-plan", "no-journey",
      {middle, {2, 2, helipad_spot}, Levels::all(3).set(Transport::helipad, 0).set(Transport::helipad3, 0)});
  return true;
}();

}  // namespace
}  // namespace tycho::city
