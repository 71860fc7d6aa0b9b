#include "tycho/floor/building.hpp"

#include <span>

#include "tycho/common/random.hpp"

namespace tycho::floor {
namespace {

constexpr int max_weight = 1000;
constexpr int max_hub_chance = 50;  // [floor.hub.chance]

// Everything stays possible, and one favourite gives the building its character.
void draw_weights(Random& random, std::span<int> weights) {
  for (int& weight : weights) weight = random.between(1, 4);
  weights[random.below(static_cast<int>(weights.size()))] += 8;
}

}  // namespace

std::string_view name(Fate fate) {
  constexpr std::array names{"deadEnd", "loop", "lengthening", "split", "junction"};
  return names[static_cast<std::size_t>(fate)];
}

// [floor.favours.seeded] [floor.favours.independent] [floor.draw.favours]
Favours seeded_favours(std::uint32_t seed) {
  Random random(seed, {favours_stream});
  Favours favours;
  favours.unattached = random.between(10, 70);
  draw_weights(random, favours.way_weights);
  draw_weights(random, favours.fate_weights);
  favours.hub_chance = random.between(0, max_hub_chance);
  return favours;
}

// [floor.building.ranges]
void require(const Building& building) {
  require_within(building.staircases, 0, max_promised, "the number of staircases");
  require_within(building.elevators, 0, max_promised, "the number of elevators");
  if (building.hallways) require_within(*building.hallways, min_hallways, max_hallways, "the number of hallways");
  const Favours& favours = building.favours;
  require_within(favours.unattached, 0, 100, "the chance of seeking an unattached hallway");
  for (const int weight : favours.way_weights) require_within(weight, 0, max_weight, "a weight in ways");
  for (const int weight : favours.fate_weights) require_within(weight, 0, max_weight, "a fate's weight");
  require_within(favours.hub_chance, 0, max_hub_chance, "the chance of a hub");
}

}  // namespace tycho::floor
