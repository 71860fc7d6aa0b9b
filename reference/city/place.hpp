#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "tycho/city/city.hpp"

// Everywhere that a traveller can be (spec/city-transport.md).
namespace tycho::city {

// Aboard the subway, the street that the track runs along.
enum class Track : std::uint8_t { none, horizontal, vertical };

// A block's spots past its buildings, 0 to 99.
inline constexpr int station_spot = 100;  // The train or VHST station of a block on the city's edge.
inline constexpr int helipad_spot = 101;
inline constexpr int core_spot = 102;  // The core station, filed under the block that its line leaves from.

struct Place {
  int x = 0, y = 0;
  int spot = 0;
  Track track = Track::none;  // Else aboard the subway, at its stop by that building or station.

  Place() = default;
  Place(int block_x, int block_y, int at, Track aboard = Track::none)
      : x(block_x), y(block_y), spot(at), track(aboard) {}
  Place(Position position, Track aboard = Track::none) : Place(position.x, position.y, position.building, aboard) {}

  // In the street, by a building.
  bool is_building() const { return spot < block_buildings && track == Track::none; }
  // Of a building, or of a subway stop by one.
  Position position() const { return {x, y, spot}; }
  auto operator<=>(const Place&) const = default;
};

enum class Station : std::uint8_t { none, train, vhst };
Station station_in(const City& city, int x, int y);
// The station in the middle of a side.
Place gate(const City& city, Direction side);
Place core_station(const City& city);

// Whether that track stops by the building, where the building exists.
bool is_subway_stop(int building, Track track);
// Where one boards: each entrance leads to the tracks at both.
inline constexpr int horizontal_entrances[] = {31, 81}, vertical_entrances[] = {18, 43};
// The stops that the interchange joins.
inline constexpr int horizontal_interchange = 56, vertical_interchange = 68;

bool exists(const City& city, Place place);
// Refuses, with the reason, a place that does not exist.
void require(const City& city, Place place);
// "1207 Alder Street", "the helipad at Alder Street and Anvil Avenue". Refuses a place that does not exist.
std::string describe(const City& city, Place place);

// The links out of town, as the traveller heads: four by train, four by VHST, and the core link.
enum class Link : std::uint8_t { north, east, south, west, north_east, north_west, south_east, south_west, core };
// "north" to "west", "NE" to "SW", and "core".
std::string_view name(Link link);
Link link_named(std::string_view word);
// Where one who came by that link gets off.
Place arrival(const City& city, Link link);

}  // namespace tycho::city
