#include "tycho/city/detail/shortcuts.hpp"

#include <utility>

#include "tycho/city/detail/search.hpp"

namespace tycho::city::detail {
namespace {

// Block (1, 1), in the middle of a city of 3, stands for every inner block.
std::vector<Shortcut> find_shortcuts(int spot, Track track, const Levels& levels) {
  std::vector<Shortcut> found;
  Search search(City(0, 3), {1, 1, spot, track}, [](int x, int y) { return x != 1 || y != 1; });
  while (const std::optional<Place> at = search.take()) {
    if (at->x == 1 && at->y == 1 && at->spot != helipad_spot) {
      search.offer_rides(levels);
      continue;
    }
    std::vector<Ride> legs = search.legs();
    for (Ride& leg : legs) leg = shifted(leg, -1, -1);
    const Ride whole{legs.back().by, legs.back().to, search.time()};
    found.push_back({whole, std::move(legs)});
  }
  return found;
}

}  // namespace

const std::vector<Shortcut>& Shortcuts::from(Place place) {
  std::vector<Shortcut>& known = by_track_and_spot_[static_cast<int>(place.track)][place.spot];
  if (known.empty()) known = find_shortcuts(place.spot, place.track, levels_);
  return known;
}

}  // namespace tycho::city::detail
