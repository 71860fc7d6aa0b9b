#include "tycho/city/planner.hpp"

#include "tycho/city/detail/search.hpp"
#include "tycho/city/detail/shortcuts.hpp"

namespace tycho::city {
namespace {

using detail::Shortcut;

// Dijkstra's algorithm, which skips the inside of the inner blocks: it crosses each by one shortcut. Only the blocks on
// the city's edge, and those of the two ends, are searched ride by ride.
class Planner {
 public:
  Planner(const City& city, Place from, Place to, const Levels& levels)
      : city_(city), from_(from), to_(to), levels_(levels), shortcuts_(levels) {}

  // [city.plan.quickest] [city.plan.monotone]
  std::optional<Journey> quickest() {
    detail::Search search(city_, from_, [this](int x, int y) { return is_skipped(x, y); });
    while (const std::optional<Place> at = search.take()) {
      if (at == to_) return Journey{from_, search.time(), unfolded(search.legs())};
      if (has_shortcuts(*at)) {
        for (const Shortcut& shortcut : shortcuts_.from(*at))
          search.offer(detail::shifted(shortcut.whole, at->x, at->y));
      } else {
        search.offer_rides(levels_);
      }
    }
    return {};  // [city.plan.none]
  }

 private:
  bool is_skipped(int x, int y) const {
    const bool holds_an_end = (x == from_.x && y == from_.y) || (x == to_.x && y == to_.y);
    return !holds_an_end && station_in(city_, x, y) == Station::none;
  }

  // A helipad has none, because its flights differ from block to block.
  bool has_shortcuts(Place place) const { return place.spot != helipad_spot && is_skipped(place.x, place.y); }

  // [city.plan.legs] Replaces each shortcut by its legs.
  std::vector<Ride> unfolded(const std::vector<Ride>& hops) {
    std::vector<Ride> legs;
    Place at = from_;
    for (const Ride& hop : hops) {
      if (has_shortcuts(at)) {
        for (const Shortcut& shortcut : shortcuts_.from(at)) {
          if (detail::shifted(shortcut.whole, at.x, at.y) != hop) continue;
          for (const Ride& leg : shortcut.legs) legs.push_back(detail::shifted(leg, at.x, at.y));
        }
      } else {
        legs.push_back(hop);
      }
      at = hop.to;
    }
    return legs;
  }

  City city_;
  Place from_, to_;
  Levels levels_;
  detail::Shortcuts shortcuts_;
};

}  // namespace

std::optional<Journey> plan(const City& city, Place from, Place to, const Levels& levels) {
  require(city, from);
  // [city.plan.none] No ride leads to a place that none leaves, such as a helipad while helipads are locked.
  if (rides(city, to, levels).empty() && from != to) return {};
  return Planner(city, from, to, levels).quickest();
}

}  // namespace tycho::city
