#include "tycho/city/place.hpp"

#include <algorithm>
#include <array>

#include "tycho/city/address.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

constexpr int stop_spacing = 6;
constexpr std::array<std::string_view, 9> link_names{"north", "east", "south", "west", "NE", "NW", "SE", "SW", "core"};

std::string why_missing(const Place& place) {
  if (place.track != Track::none) return "that subway track has no stop there";
  if (place.spot == station_spot) return "only blocks on the city's edge have a station";
  if (place.spot == core_spot) return "the core station's line leaves from the middle of the north side";
  return "the city has no such block or spot";
}

}  // namespace

// [city.station.where]
Station station_in(const City& city, int x, int y) {
  if (!has_block(city, x, y)) return Station::none;
  const bool west_or_east = x == 0 || x == city.size() - 1, north_or_south = y == 0 || y == city.size() - 1;
  if (west_or_east && north_or_south) return Station::vhst;
  return west_or_east || north_or_south ? Station::train : Station::none;
}

Place gate(const City& city, Direction side) {
  const int middle = city.size() / 2, last = city.size() - 1;
  if (side == Direction::north) return {middle, 0, station_spot};
  if (side == Direction::south) return {middle, last, station_spot};
  return {side == Direction::west ? 0 : last, middle, station_spot};
}

// [city.station.core]
Place core_station(const City& city) {
  Place place = gate(city, Direction::north);
  place.spot = core_spot;
  return place;
}

// [city.subway.stops]
bool is_subway_stop(int building, Track track) {
  const int offset = offset_of(building);
  if (offset % stop_spacing != 0) return false;
  return track == Track::horizontal ? offset <= corner_offset : track == Track::vertical && offset >= corner_offset;
}

bool exists(const City& city, Place place) {
  if (place.spot == station_spot) return station_in(city, place.x, place.y) != Station::none;
  if (place.track != Track::none) return exists(city, place.position()) && is_subway_stop(place.spot, place.track);
  if (place.spot == helipad_spot) return has_block(city, place.x, place.y);
  return place == core_station(city) || exists(city, place.position());
}

// [city.place.exists]
void require(const City& city, Place place) {
  if (exists(city, place)) return;
  if (place.spot < block_buildings) require(city, place.position());
  throw Refusal("there is no such place in block [" + std::to_string(place.x) + ", " + std::to_string(place.y) +
                "]: " + why_missing(place));
}

std::string describe(const City& city, Place place) {
  require(city, place);
  if (place.track != Track::none) {
    const std::string track = place.track == Track::horizontal ? "east-west" : "north-south";
    return "the " + track + " subway at " + describe(city, {place.x, place.y, place.spot});
  }
  if (place.is_building()) return address(city, place.position());
  if (place.spot == core_spot) return "the core station";
  const Streets named = streets(city);
  const std::string crossroads = " at " + named.horizontal[place.y] + " and " + named.vertical[place.x];
  if (place.spot == helipad_spot) return "the helipad" + crossroads;
  return (station_in(city, place.x, place.y) == Station::vhst ? "the VHST station" : "the train station") + crossroads;
}

std::string_view name(Link link) { return link_names[static_cast<std::size_t>(link)]; }

Link link_named(std::string_view word) {
  const auto found = std::ranges::find(link_names, word);
  if (found != link_names.end()) return static_cast<Link>(found - link_names.begin());
  throw Refusal("a link is north, east, south, west, NE, NW, SE, SW or core, not \"" + std::string(word) + "\"");
}

// [city.link.arrival] One arrives on the side, or in the corner, that faces the district left behind.
Place arrival(const City& city, Link link) {
  if (link == Link::core) return core_station(city);
  if (link <= Link::west) return gate(city, opposite(static_cast<Direction>(link)));
  const bool eastwards = link == Link::north_east || link == Link::south_east;
  const bool southwards = link == Link::south_east || link == Link::south_west;
  return {eastwards ? 0 : city.size() - 1, southwards ? 0 : city.size() - 1, station_spot};
}

}  // namespace tycho::city
