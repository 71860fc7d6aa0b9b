#pragma once

#include <vector>

#include "tycho/city/place.hpp"
#include "tycho/city/transport.hpp"

// The city's transport as a graph that is never stored (spec/city-transport.md). Times are whole seconds.
namespace tycho::city {

inline constexpr int walk_time = 60;  // A building.

// One link of the graph: a step to the next building, a crossing, a fare, boarding, one subway stop, one flight.
struct Ride {
  Transport by;
  Place to;
  int time;
  bool operator==(const Ride&) const = default;
};

// Whether the helipad of a block is on tier 2, and on tier 3.
bool is_centre(int x, int y);
bool is_top_centre(int x, int y);

// Every ride from a place by what is unlocked. Levels::all(1) shows the locked ones too. Refuses a missing place.
std::vector<Ride> rides(const City& city, Place from, const Levels& levels);
// The same, added to `found`, for a place that is known to exist.
void add_rides(const City& city, Place from, const Levels& levels, std::vector<Ride>& found);
// Refuses, with the reason: a missing place, a locked transport, or a ride that the transport does not make.
int ride_time(const City& city, Place from, Transport by, Place to, const Levels& levels);

}  // namespace tycho::city
