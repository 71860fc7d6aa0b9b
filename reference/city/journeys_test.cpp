#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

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

// A plain Dijkstra: no numbering of places, no shortcuts, and no ride left out.
std::map<Place, int> times_from(const City& city, Place from, const Levels& levels) {
  std::map<Place, int> times{{from, 0}};
  for (std::multimap<int, Place> open{{0, from}}; !open.empty();) {
    const auto [now, at] = *open.begin();
    open.erase(open.begin());
    if (now > times.at(at)) continue;
    for (const Ride& ride : rides(city, at, levels)) {
      const auto [known, is_new] = times.try_emplace(ride.to, now + ride.time);
      if (is_new || now + ride.time < known->second) open.emplace(known->second = now + ride.time, ride.to);
    }
  }
  return times;
}

// [city.plan.quickest] [city.plan.legs] [city.plan.none] A city of 3 is the first to have a block with shortcuts.
RC_GTEST_PROP(CityJourneys, APlanIsQuickestAndATravellerCanRideIt, ()) {
  const City city(1, any_within(2, 5));
  const Levels levels = any_levels();
  const Place from = any_place(city);
  const std::map<Place, int> times = times_from(city, from, levels);
  for (int goals = 0; goals < 4; ++goals) {
    const Place to = any_place(city);
    const std::optional<Journey> journey = plan(city, from, to, levels);
    RC_ASSERT(journey.has_value() == times.contains(to));
    if (!journey) continue;
    Traveller traveller(city, journey->from, levels);
    for (const Ride& leg : journey->legs) RC_ASSERT(traveller.ride(leg.by, leg.to) == leg.time);
    RC_ASSERT(traveller.place() == to);
    RC_ASSERT(traveller.clock() == times.at(to));
    RC_ASSERT(journey->time == times.at(to));
  }
}

// [city.plan.quickest]
TEST(CityJourneys, APlanMayLeadFarFromBothEnds) {
  EXPECT_EQ(plan(City(1, 60), {14, 14, 12}, {45, 45, 12}, Levels().set(Transport::metro, 1)).value().time, 42828);
}

// [city.plan.none] Tier 2 has flights to this helipad, but nothing that is unlocked leads up to tier 2.
TEST(CityJourneys, NoPlanLeadsToRidesThatAreCutOff) {
  const Levels levels = Levels().set(Transport::helipad2, 1);
  EXPECT_TRUE(plan(City(1, 8), {7, 7, helipad_spot}, {2, 2, helipad_spot}, levels));
  EXPECT_FALSE(plan(City(1, 8), {4, 4, 0}, {2, 2, helipad_spot}, levels));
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
