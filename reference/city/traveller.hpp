#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "tycho/city/planner.hpp"
#include "tycho/city/sites.hpp"

namespace tycho::city {

// Train, VHST or core.
Transport transport_of(Link link);
bool leaves_from(const City& city, Link link, Place place);

// Someone in a city, with a clock, a purse of Wildcards and what they have bought.
// Each call that cannot be done throws a Refusal with the reason, and changes nothing.
class Traveller {
 public:
  // At the city's start, unless a place is given. A purse outside 0 to 1,000,000 is refused.
  explicit Traveller(const City& city, std::optional<Place> at = {}, const Levels& levels = {}, int purse = 0);

  const City& city() const { return city_; }
  const Sites& sites() const { return sites_; }
  Place place() const { return place_; }
  const Levels& levels() const { return levels_; }
  int purse() const { return purse_; }
  std::int64_t clock() const { return clock_; }  // Seconds spent travelling.

  // Each answers the seconds that it took.
  int walk(Direction direction, int amount);
  int ride(Transport by, Place to);
  // By a quickest journey.
  int travel(Place to);
  // Leaves from a station for the city of the next district. Whether that district is linked is the caller's matter.
  int depart(Link link, const City& next);

  // Whether one lies there that this traveller has not taken.
  bool has_wildcard(Position position) const;
  std::optional<Office> office_here() const;
  // Picks up the Wildcard that lies here.
  void collect();
  // Buys what the office here sells.
  Office buy();

 private:
  int arrive(Place to, int time);

  City city_;
  Sites sites_;
  Place place_;
  Levels levels_;
  int purse_;
  std::int64_t clock_ = 0;
  std::set<std::pair<std::uint32_t, Position>> collected_;  // By the city's seed.
};

}  // namespace tycho::city
