#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <deque>
#include <map>

#include "tycho/city/traveller.hpp"

namespace tycho::city {
namespace {

// inRange grows with the size of the run, and every place should be as likely from the start.
int any_within(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

Levels any_levels() {
  Levels levels;
  for (const Transport transport : lockable_transports) levels.set(transport, any_within(0, top_level(transport)));
  return levels;
}

// Some rides away from the start, so that stops, stations and helipads come up.
Place any_place(const City& city) {
  Place place = sites(City(any_within(0, 1000), city.size())).start;
  for (int count = any_within(0, 12); count > 0; --count)
    place = (*rc::gen::elementOf(rides(city, place, Levels::all(1).set(Transport::taxi, count % 4 == 0 ? 1 : 0)))).to;
  return place;
}

// Bellman and Ford's: no order of time, no numbering of places, and no ride left out.
std::map<Place, int> times_from(const City& city, Place from, const Levels& levels) {
  std::map<Place, int> times{{from, 0}};
  for (std::deque<Place> waiting{from}; !waiting.empty(); waiting.pop_front()) {
    const int now = times.at(waiting.front());
    for (const Ride& ride : rides(city, waiting.front(), levels)) {
      const auto [known, is_new] = times.try_emplace(ride.to, now + ride.time);
      if (!is_new && known->second <= now + ride.time) continue;
      known->second = now + ride.time;
      waiting.push_back(ride.to);
    }
  }
  return times;
}

// [city.plan.quickest] [city.plan.legs] [city.plan.none]
RC_GTEST_PROP(CityJourneys, APlanIsQuickestAndATravellerCanRideIt, ()) {
  const City city(1, any_within(2, 3));
  const Levels levels = any_levels();
  const Place from = any_place(city), to = any_place(city);
  const std::map<Place, int> times = times_from(city, from, levels);
  const std::optional<Journey> journey = plan(city, from, to, levels);
  RC_ASSERT(journey.has_value() == times.contains(to));
  if (!journey) return;
  Traveller traveller(city, journey->from, levels);
  for (const Ride& leg : journey->legs) RC_ASSERT(traveller.ride(leg.by, leg.to) == leg.time);
  RC_ASSERT(traveller.place() == to);
  RC_ASSERT(traveller.clock() == times.at(to));
}

// [city.wildcard.collect] No op shows `has_wildcard`, nor a copy of a traveller.
RC_GTEST_PROP(CityJourneys, AWildcardLiesThereUntilThatTravellerCollectsIt, (std::uint32_t seed)) {
  Traveller traveller(City(seed, 2), {}, Levels::all(1));
  const Traveller stay_at_home = traveller;
  std::map<std::uint32_t, std::set<int>> collected;
  for (int errands = any_within(1, 8); errands > 0; --errands) {
    traveller.travel({0, 0, station_spot});
    traveller.depart(Link::south_east, City(seed + any_within(0, 1), 2));
    std::set<int>& here = collected[traveller.city().seed()];
    const int card = any_within(0, 3);
    traveller.travel(traveller.sites().wildcards[card]);
    if (here.insert(card).second) traveller.collect();
    for (int other = 0; other < 63; ++other)
      RC_ASSERT(traveller.has_wildcard(traveller.sites().wildcards[other]) == !here.contains(other));
  }
  RC_ASSERT(traveller.purse() == std::ssize(collected[seed]) + std::ssize(collected[seed + 1]));
  for (const Position card : stay_at_home.sites().wildcards) RC_ASSERT(stay_at_home.has_wildcard(card));
}

}  // namespace
}  // namespace tycho::city
