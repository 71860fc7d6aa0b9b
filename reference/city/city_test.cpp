#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tycho/city/address.hpp"
#include "tycho/city/seeded.hpp"
#include "tycho/city/traveller.hpp"
#include "tycho/common/refusal.hpp"

// These sweep whole small cities. Single answers are pinned by conformance/cases/city.
namespace tycho::city {
namespace {

constexpr Direction directions[] = {Direction::north, Direction::east, Direction::south, Direction::west};

std::vector<Place> places_of(const City& city) {
  std::vector<Place> places;
  for (int block = 0; block < city.size() * city.size(); ++block) {
    for (int spot = 0; spot <= core_spot; ++spot) {
      for (const Track track : {Track::none, Track::horizontal, Track::vertical}) {
        const Place place(block % city.size(), block / city.size(), spot, track);
        if (exists(city, place)) places.push_back(place);
      }
    }
  }
  return places;
}

std::set<Position> buildings_of(const City& city) {
  std::set<Position> buildings;
  for (const Place place : places_of(city)) {
    if (place.is_building()) buildings.insert(place.position());
  }
  return buildings;
}

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "not refused";
}

TEST(CityBlocks, EdgesHave74BuildingsAndCorners49) {
  EXPECT_EQ(buildings_of(City(1, 2)).size(), 4 * 49);
  EXPECT_EQ(buildings_of(City(1, 5)).size(), 4 * 49 + 12 * 74 + 9 * 100);
}

TEST(CityWalking, EveryMoveEndsAtABuildingAndIsUndoneOneWay) {
  const City city(1, 3);
  for (const Position from : buildings_of(city)) {
    for (const Direction direction : directions) {
      for (int amount = 1; amount <= max_move; ++amount) {
        const std::optional<Position> to = move(city, from, direction, amount);
        if (!to) continue;
        ASSERT_TRUE(exists(city, *to)) << to_string(from);
        const auto leads_back = [&](Direction back) { return move(city, *to, back, amount) == from; };
        ASSERT_EQ(std::ranges::count_if(directions, leads_back), 1) << to_string(from) << name(direction) << amount;
      }
    }
  }
}

TEST(CityWalking, CrossingTwiceReturns) {
  const City city(1, 3);
  for (const Position from : buildings_of(city)) {
    int roads = 0;
    for (const Direction direction : directions) {
      const std::optional<Position> over = cross(city, from, direction);
      if (!over) continue;
      ++roads;
      ASSERT_EQ(cross(city, *over, opposite(direction)), from) << to_string(from);
    }
    if (offset_of(from.building) != corner_offset) {
      ASSERT_EQ(roads, 1) << to_string(from);
    }
  }
}

TEST(CityWalking, MovesAndCrossingsAloneReachEveryBuilding) {
  for (const int size : {2, 3, 6}) {
    const City city(1, size);
    std::vector<Position> open{sites(city).start};
    std::set<Position> reached(open.begin(), open.end());
    while (!open.empty()) {
      const Position at = open.back();
      open.pop_back();
      for (const Direction direction : directions) {
        for (const std::optional<Position> next : {move(city, at, direction, 1), cross(city, at, direction)}) {
          if (next && reached.insert(*next).second) open.push_back(*next);
        }
      }
    }
    EXPECT_TRUE(reached == buildings_of(city)) << "size " << size;
  }
}

TEST(CityStreets, EachAddressLeadsBackToItsBuilding) {
  const City city(4, 3);
  for (const Position position : buildings_of(city)) ASSERT_EQ(locate(city, address(city, position)), position);
}

TEST(CityStreets, DistrictsHaveSeedsOfTheirOwn) {
  std::set<std::uint32_t> seeds;
  for (int longitude = -180; longitude < 180; ++longitude) {
    for (const int latitude : {-1, 0, 1}) seeds.insert(city_seed(1, latitude, longitude));
  }
  EXPECT_EQ(seeds.size(), 3 * 360);
}

TEST(CityRides, EachRunsBothWaysButForBoardingAndAlighting) {
  const City city(1, 3);
  const Levels levels = Levels::all(2);
  for (const Place from : places_of(city)) {
    for (const Ride& ride : rides(city, from, levels)) {
      if ((from.track == Track::none) != (ride.to.track == Track::none)) continue;
      ASSERT_EQ(ride_time(city, ride.to, ride.by, from, levels), ride.time) << describe(city, from);
    }
  }
}

// On foot a block takes 26 minutes, so the far offices are near only by what was bought before.
TEST(CityWildcards, EachUnlockIsAFairTripByThoseBeforeIt) {
  Traveller traveller{City(3, 30)};
  const Sites found = traveller.sites();
  auto card = found.wildcards.begin();
  for (const Office& office : found.offices) {
    while (traveller.purse() < office.price) {
      EXPECT_LT(traveller.travel(*card++), 3600);
      traveller.collect();
    }
    EXPECT_LT(traveller.travel(office.at), 3600);
    traveller.buy();
  }
  EXPECT_EQ(traveller.levels(), Levels::all(3));
  EXPECT_EQ(card, found.wildcards.end());
}

TEST(CityRefusals, GiveTheReason) {
  const City city(1);
  EXPECT_EQ(refusal_of([&] {
              move(city, {0, 5, 3}, Direction::east, 1);
            }),
            "there is no building at [0, 5, 3]: a block on that edge of the city lacks H1");
  EXPECT_EQ(refusal_of([&] {
              cross(city, {100, 5, 3});
            }),
            "there is no building at [100, 5, 3]: the city's blocks run from 0 to 99");
  EXPECT_EQ(refusal_of([&] { move(city, {5, 5, 3}, Direction::east, 7); }), "a move is from -6 to 6 buildings, not 7");
  EXPECT_EQ(refusal_of([&] {
              rides(city, {5, 5, station_spot}, {});
            }),
            "there is no such place in block [5, 5]: only blocks on the city's edge have a station");
  EXPECT_EQ(refusal_of([&] {
              ride_time(city, {5, 5, 3}, Transport::taxi, {5, 5, 5}, {});
            }),
            "taxi is locked: unlock it with Wildcards at its office");
  EXPECT_EQ(refusal_of([&] {
              ride_time(city, {5, 0, 3}, Transport::taxi, {5, 0, 25}, Levels::all(1));
            }),
            "no taxi ride leads from 507 Thyme Street to 551 Thyme Street: a taxi stays among the buildings of one "
            "quadrant and their block's station");
  EXPECT_EQ(refusal_of([&] { Traveller(city, {}, {}, 1'000'001); }),
            "a purse starts with 0 to 1000000 Wildcards, not 1000001");
  EXPECT_EQ(refusal_of([&] { locate(city, "1253 Alder Street"); }), "Alder Street has no number 1253");
  EXPECT_EQ(refusal_of([&] { locate(city, "7 Alder Road"); }), "this city has no \"Alder Road\"");
}

}  // namespace
}  // namespace tycho::city
