#include "conformance/modules/city/search.hpp"

#include <algorithm>
#include <string_view>

namespace tycho::conformance::city_model {
namespace {

// A place's number within its block: its building or its kind, for each of three tracks.
constexpr int spots = 103, block_slots = 3 * spots;

int slot_of(const Place& place) {
  const int track = place.track == 0 ? 0 : place.track == 'h' ? 1 : 2;
  return track * spots + (place.kind == Place::building ? place.number : 99 + place.kind);
}

int node_of(const Town& town, const Place& place) {
  return (place.y * town.size + place.x) * block_slots + slot_of(place);
}

Place place_at(const Town& town, int node) {
  const int block = node / block_slots, spot = node % spots;
  return {block % town.size, block / town.size, static_cast<Place::Kind>(std::max(spot - 99, 0)), spot < 100 ? spot : 0,
          "\0hv"[node % block_slots / spots]};
}

struct Link {
  std::size_t by;  // An index into `lockable`, or its size for feet.
  int east, south, slot, time;
};

// A building's hops are the same in all blocks that lie on the same edges, so a city of 3 has every kind.
const std::vector<Link>& links_from(const Town& town, const Place& building) {
  static const Town sample(object({{"size", 3}}));
  static const std::vector<std::vector<Link>> table = [] {
    std::vector<std::vector<Link>> links(std::size_t{9} * block_slots);
    for (int block = 0; block < 9; ++block) {
      const std::vector<Place> places = sample.places_in(block % 3, block / 3);
      for (const Place& from : places) {
        for (const Hop& hop : sample.hops_from(from, places, all_unlocked())) {
          const std::size_t by = std::ranges::find(lockable, std::string_view(hop.by)) - lockable.begin();
          links[node_of(sample, from)].push_back({by, hop.to.x - from.x, hop.to.y - from.y, slot_of(hop.to), hop.time});
        }
      }
    }
    return links;
  }();
  const auto side = [&](int along) { return along == 0 ? 0 : along == town.size - 1 ? 2 : 1; };
  return table[(side(building.y) * 3 + side(building.x)) * block_slots + slot_of(building)];
}

}  // namespace

Search::Search(const Town& town, const Place& from, const Value& levels)
    : town_(town), levels_(levels), blocks_(static_cast<std::size_t>(town.size) * town.size) {
  if (!town.has(from) || !are_in_range(levels))
    throw BadValue("a search needs a place that exists, and levels in range");
  for (const char* transport : lockable) quarters_.push_back((5 - levels.integer(transport, 0)) % 5);
  quarters_.push_back(4);
  offer(node_of(town, from), 0, -1);
}

void Search::offer(int node, int time, int from) {
  std::vector<Arrival>& block = blocks_[node / block_slots];
  if (block.empty()) block.resize(block_slots);
  Arrival& known = block[node % block_slots];
  if (known.time >= 0 && known.time <= time) return;
  known = {time, from};
  open_.emplace(time, node);
}

std::optional<Place> Search::next() {
  while (!open_.empty()) {
    const auto [time, node] = open_.top();
    open_.pop();
    if (time > blocks_[node / block_slots][node % block_slots].time) continue;
    const Place at = place_at(town_, node);
    const auto ride = [&, start = time, from = node](int to, int seconds) {
      ++work_.rides;
      offer(to, start + seconds, from);
    };
    if (at.kind == Place::building) {
      for (const Link& link : links_from(town_, at)) {
        const int block = node / block_slots + link.south * town_.size + link.east;
        if (quarters_[link.by] > 0) ride(block * block_slots + link.slot, link.time / 4 * quarters_[link.by]);
      }
    } else {
      for (const Hop& hop : town_.hops_from(at, levels_)) ride(node_of(town_, hop.to), hop.time);
    }
    ++work_.places;
    now_ = time;
    return at;
  }
  return {};
}

std::optional<int> Search::run_to(const Place& to) {
  while (const std::optional<Place> at = next()) {
    if (at == to) return now_;
  }
  return {};
}

std::vector<Place> Search::way_back(const Place& to) const {
  std::vector<Place> places;
  for (int node = node_of(town_, to); node >= 0; node = blocks_[node / block_slots][node % block_slots].from)
    places.push_back(place_at(town_, node));
  return places;
}

}  // namespace tycho::conformance::city_model
