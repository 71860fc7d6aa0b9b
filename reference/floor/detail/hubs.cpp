// Phase 4.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "tycho/floor/detail/phases.hpp"

namespace tycho::floor {
namespace {

// [floor.hub.promised] [floor.hub.congested] Dealt like cards, so a floor with too few junctions keeps its promise.
std::vector<Hub> deal_promises(const Floor& floor, const Building& building) {
  std::vector<int> ranking(floor.junctions().size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater{}, [&](int index) { return floor.junction(index).congestion(); });
  std::vector<Hub> hubs(ranking.size());
  for (int dealt = 0; dealt < building.elevators + building.staircases; ++dealt) {
    Hub& hub = hubs[ranking[dealt % ranking.size()]];
    ++(dealt < building.elevators ? hub.elevators : hub.staircases);
  }
  return hubs;
}

// [floor.room.conserved] A hallway has at most seven junctions, which take three rooms each, so it never runs out.
int take_nearest_room(std::vector<int>& rooms, HallPoint point) {
  const auto half_bays_away = [&](int room) { return std::abs(2 * bay_of(room) + 1 - 2 * point.along); };
  const auto nearest = std::ranges::min_element(rooms, {}, half_bays_away);
  const int room = *nearest;
  rooms.erase(nearest);
  return room;
}

}  // namespace

// [floor.draw.hubs]
void place_hubs(Plan& plan, const Building& building, Random& random) {
  std::vector<Hub> hubs = deal_promises(plan.floor, building);
  for (int index = 0; index < static_cast<int>(hubs.size()); ++index) {
    Hub& hub = hubs[index];
    if (!hub.is_served() && random.below(100) >= building.favours.hub_chance) continue;  // [floor.hub.chance]
    // [floor.hub.rooms]
    for (const HallPoint point : plan.floor.junction(index).points) {
      for (int count = random.between(1, 3); count > 0; --count)
        hub.rooms.push_back(take_nearest_room(plan.rooms[point.hallway], point));
    }
    std::ranges::sort(hub.rooms);
    plan.floor.make_hub(index, std::move(hub));
  }
}

}  // namespace tycho::floor
