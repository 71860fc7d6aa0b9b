#include "tycho/city/rides.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

// Seconds at level 1. Each is a multiple of 4, so that every level's time is whole.
constexpr int cross_time = 12;
constexpr int taxi_wait = 40, taxi_building_time = 8;
constexpr int board_time = 60, stop_time = 12, change_time = 20, alight_time = 40;
constexpr int elevator_time = 80, tier1_time = 100, tier2_time = 160, tier3_time = 200, rim_time = 240;
constexpr int metro_wait = 120, metro_block_time = 4;
constexpr int core_line_time = 300;

constexpr int centre_spacing = 5, top_centre_spacing = 25;
constexpr int stops_per_block = 6;

// The rides from one place, as they are found.
struct Offer {
  const City& city;
  const Place from;
  const Levels& levels;
  std::vector<Ride>& found;

  void add(Transport by, Place to, int base_time) { found.push_back({by, to, levels.time(by, base_time)}); }
  void add_if_there(Transport by, Place to, int base_time) {
    if (to != from && exists(city, to)) add(by, to, base_time);
  }
  Place spot(int at, Track track = Track::none) const { return {from.x, from.y, at, track}; }
  bool is_at(int at) const { return from == spot(at); }
  bool has_station() const { return station_in(city, from.x, from.y) != Station::none; }
};

// A quadrant's corner building, or else the building next to where it would be. In a bare quadrant it does not exist.
Position nearest_to_crossroads(const City& city, int x, int y, int quadrant) {
  const Position corner{x, y, building_at(quadrant, corner_offset)};
  if (exists(city, corner)) return corner;
  return exists(city, step(corner, -1)) ? step(corner, -1) : step(corner, 1);
}

// [city.foot.rides] [city.foot.connected] [city.station.foot]
void offer_feet(Offer& offer) {
  const Place from = offer.from;
  if (offer.is_at(station_spot)) {
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      offer.add_if_there(Transport::cross, nearest_to_crossroads(offer.city, from.x, from.y, quadrant), cross_time);
    }
  }
  if (!from.is_building()) return;
  const Position at = from.position();
  for (const int sense : {-1, 1}) offer.add_if_there(Transport::walk, step(at, sense), walk_time);
  const int offset = offset_of(at.building);
  if (offset <= corner_offset) offer.add_if_there(Transport::cross, over_horizontal_road(at), cross_time);
  if (offset >= corner_offset) offer.add_if_there(Transport::cross, over_vertical_road(at), cross_time);
  if (offer.has_station() && at == nearest_to_crossroads(offer.city, at.x, at.y, quadrant_of(at.building))) {
    offer.add(Transport::cross, offer.spot(station_spot), cross_time);
  }
}

// [city.taxi.quadrant] [city.taxi.station] A station is as far away as the corner.
void offer_taxis(Offer& offer) {
  const auto fare = [&](int spot, int buildings_apart) {
    offer.add_if_there(Transport::taxi, offer.spot(spot), taxi_wait + taxi_building_time * std::abs(buildings_apart));
  };
  if (offer.is_at(station_spot)) {
    for (int building = 0; building < block_buildings; ++building) fare(building, offset_of(building) - corner_offset);
  }
  if (!offer.from.is_building()) return;
  const int quadrant = quadrant_of(offer.from.spot), own = offset_of(offer.from.spot);
  for (int offset = 0; offset < quadrant_buildings; ++offset) fare(building_at(quadrant, offset), offset - own);
  fare(station_spot, own - corner_offset);
}

// The buildings at a block's stops, from west to east or north to south, on each side of the street.
constexpr int horizontal_stops[2][stops_per_block] = {{0, 6, 12, 37, 31, 25}, {50, 56, 62, 87, 81, 75}};
constexpr int vertical_stops[2][stops_per_block] = {{24, 18, 12, 62, 68, 74}, {49, 43, 37, 87, 93, 99}};

// The stop at `index` on one side of the street; −1 and 6 are in the next blocks.
// [city.subway.edge] The station's stop stands in for every stop that its block lacks, so the two sides meet there.
Place stop_on_line(const Offer& offer, int side, int index) {
  Place stop = offer.from;
  const bool horizontal = stop.track == Track::horizontal;
  const int blocks = index < 0 ? -1 : index / stops_per_block;
  (horizontal ? stop.x : stop.y) += blocks;
  stop.spot = (horizontal ? horizontal_stops : vertical_stops)[side][index - blocks * stops_per_block];
  if (!exists(offer.city, stop.position())) stop.spot = station_spot;
  return stop;
}

void offer_from_aboard(Offer& offer) {
  const Place from = offer.from;
  offer.add(Transport::subway, offer.spot(from.spot), alight_time);  // [city.subway.alight]
  // [city.subway.track]
  for (const int side : {0, 1}) {
    for (int index = 0; index < stops_per_block; ++index) {
      if (stop_on_line(offer, side, index) != from) continue;
      for (const int next : {index - 1, index + 1}) {
        offer.add_if_there(Transport::subway, stop_on_line(offer, side, next), stop_time);
      }
    }
  }
  // [city.subway.interchange]
  if (from.spot == horizontal_interchange) {
    offer.add_if_there(Transport::subway, offer.spot(vertical_interchange, Track::vertical), change_time);
  } else if (from.spot == vertical_interchange) {
    offer.add_if_there(Transport::subway, offer.spot(horizontal_interchange, Track::horizontal), change_time);
  }
}

// [city.subway.board]
void offer_boarding(Offer& offer, Track track, const int (&entrances)[2]) {
  if (offer.is_at(station_spot)) offer.add(Transport::subway, offer.spot(station_spot, track), board_time);
  if (!offer.is_at(entrances[0]) && !offer.is_at(entrances[1])) return;
  for (const int entrance : entrances) offer.add(Transport::subway, offer.spot(entrance, track), board_time);
}

void offer_subways(Offer& offer) {
  if (offer.from.track != Track::none) return offer_from_aboard(offer);
  offer_boarding(offer, Track::horizontal, horizontal_entrances);
  offer_boarding(offer, Track::vertical, vertical_entrances);
}

// To every helipad up to two spacings away, along each axis.
void offer_flights(Offer& offer, Transport by, int spacing, int time) {
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      offer.add_if_there(by, {offer.from.x + dx * spacing, offer.from.y + dy * spacing, helipad_spot}, time);
    }
  }
}

// [city.helipad.elevator] [city.helipad.tier1]
void offer_helipads(Offer& offer) {
  if (offer.is_at(helipad_spot)) {
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      offer.add_if_there(Transport::helipad, offer.spot(building_at(quadrant, corner_offset)), elevator_time);
    }
    offer.add_if_there(Transport::helipad, offer.spot(station_spot), elevator_time);
    offer_flights(offer, Transport::helipad, 1, tier1_time);
  } else if (offer.is_at(station_spot) || (offer.from.is_building() && offset_of(offer.from.spot) == corner_offset)) {
    offer.add(Transport::helipad, offer.spot(helipad_spot), elevator_time);
  }
}

std::vector<Place> stations_of(const City& city) {
  std::vector<Place> stations;
  const int last = city.size() - 1;
  for (int along = 0; along < last; ++along) {
    stations.insert(stations.end(), {{along, 0, station_spot},
                                     {last, along, station_spot},
                                     {last - along, last, station_spot},
                                     {0, last - along, station_spot}});
  }
  return stations;
}

// In a city too small for a top centre, it is a helipad that does not exist.
Place nearest_top_centre(const City& city, Place place) {
  const auto nearest = [&](int block) {
    const int centre = block - block % top_centre_spacing + top_centre_spacing / 2;
    return centre < city.size() ? centre : centre - top_centre_spacing;
  };
  return {nearest(place.x), nearest(place.y), helipad_spot};
}

// [city.helipad.tier3] [city.helipad.rim]
void offer_top_tier(Offer& offer) {
  const Place from = offer.from;
  if (offer.is_at(station_spot))
    offer.add_if_there(Transport::helipad3, nearest_top_centre(offer.city, from), rim_time);
  if (!offer.is_at(helipad_spot) || !is_top_centre(from.x, from.y)) return;
  for (const int hop : {-top_centre_spacing, top_centre_spacing}) {
    offer.add_if_there(Transport::helipad3, {from.x + hop, from.y, helipad_spot}, tier3_time);
    offer.add_if_there(Transport::helipad3, {from.x, from.y + hop, helipad_spot}, tier3_time);
  }
  for (const Place station : stations_of(offer.city)) {
    if (nearest_top_centre(offer.city, station) == from) offer.add(Transport::helipad3, station, rim_time);
  }
}

// [city.metro]
void offer_metro(Offer& offer) {
  if (!offer.is_at(station_spot)) return;
  for (const Place station : stations_of(offer.city)) {
    const int blocks = std::abs(station.x - offer.from.x) + std::abs(station.y - offer.from.y);
    offer.add_if_there(Transport::metro, station, metro_wait + metro_block_time * blocks);
  }
}

// [city.station.core]
void offer_core_line(Offer& offer) {
  if (offer.is_at(core_spot)) offer.add(Transport::train, offer.spot(station_spot), core_line_time);
  if (offer.is_at(station_spot)) offer.add_if_there(Transport::train, offer.spot(core_spot), core_line_time);
}

std::string what_it_joins(Transport transport) {
  switch (transport) {
    case Transport::walk: return "a step leads to the next building along the pavement";
    case Transport::cross: return "a crossing leads straight over the road, or from the crossroads to a station";
    case Transport::taxi: return "a taxi stays among the buildings of one quadrant and their block's station";
    case Transport::subway:
      return "one boards only at a station, rides a stop at a time, and changes only at an interchange";
    case Transport::helipad:
      return "elevators join a helipad to its corner buildings and station, and tier 1 flies up to 2 blocks";
    case Transport::helipad2: return "tier 2 flies between the helipads of centres, up to 2 centres apart";
    case Transport::helipad3:
      return "tier 3 flies between neighbouring top centres, and between a station and its nearest top centre";
    case Transport::metro: return "the metro joins the train and VHST stations";
    case Transport::train:
      return "within a district, a train joins only the core station and the middle of the north side";
    default: return "it does not run in a city's streets";
  }
}

}  // namespace

bool is_centre(int x, int y) { return x % centre_spacing == 2 && y % centre_spacing == 2; }

bool is_top_centre(int x, int y) { return x % top_centre_spacing == 12 && y % top_centre_spacing == 12; }

// [city.rides.all]
void add_rides(const City& city, Place from, const Levels& levels, std::vector<Ride>& found) {
  Offer offer{city, from, levels, found};
  offer_feet(offer);
  if (levels.is_unlocked(Transport::taxi)) offer_taxis(offer);
  if (levels.is_unlocked(Transport::subway)) offer_subways(offer);
  if (levels.is_unlocked(Transport::helipad)) offer_helipads(offer);
  // [city.helipad.tier2]
  if (levels.is_unlocked(Transport::helipad2) && offer.is_at(helipad_spot) && is_centre(from.x, from.y)) {
    offer_flights(offer, Transport::helipad2, centre_spacing, tier2_time);
  }
  if (levels.is_unlocked(Transport::helipad3)) offer_top_tier(offer);
  if (levels.is_unlocked(Transport::metro)) offer_metro(offer);
  if (levels.is_unlocked(Transport::train)) offer_core_line(offer);
}

std::vector<Ride> rides(const City& city, Place from, const Levels& levels) {
  require(city, from);
  std::vector<Ride> found;
  add_rides(city, from, levels, found);
  return found;
}

// [city.rides.time]
int ride_time(const City& city, Place from, Transport by, Place to, const Levels& levels) {
  for (const Ride& ride : rides(city, from, levels)) {
    if (ride.by == by && ride.to == to) return ride.time;
  }
  levels.require(by);
  throw Refusal("no " + std::string(name(by)) + " ride leads from " + describe(city, from) + " to " +
                describe(city, to) + ": " + what_it_joins(by));
}

}  // namespace tycho::city
