#include "tycho/floor/plan.hpp"

#include <numeric>

#include "tycho/floor/detail/phases.hpp"

namespace tycho::floor {
namespace {

// [floor.hallway.count] [floor.hallway.rooms] [floor.draw.hallways]
Plan lay_hallways(const Building& building, Random& random) {
  const int count = building.hallways ? *building.hallways : random.between(15, 35);
  Plan plan{Floor(count)};
  for (int hallway = 0; hallway < count; ++hallway) {
    std::vector<int>& rooms = plan.rooms.emplace_back(hallway_rooms);
    std::iota(rooms.begin(), rooms.end(), hallway * hallway_rooms);
  }
  return plan;
}

}  // namespace

// [floor.plan.repeatable] [floor.plan.varied]
Plan generate(const Building& building, int storey) {
  require(building);
  require_within(storey, 0, max_storey, "a storey");
  Random random(building.seed, {plan_stream, storey});
  Plan plan = lay_hallways(building, random);
  attach_hallways(plan, building.favours, random);
  settle_ends(plan, building.favours, random);
  place_hubs(plan, building, random);
  return plan;
}

}  // namespace tycho::floor
