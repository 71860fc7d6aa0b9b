#include "tycho/city/seeded.hpp"

#include <string>

#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::city {

// [city.seed.district] [city.seed.draws]
std::uint32_t city_seed(std::uint32_t planet_seed, int latitude, int longitude) {
  if (latitude < -90 || latitude > 90 || longitude < -180 || longitude > 179) {
    throw Refusal("there is no district at latitude " + std::to_string(latitude) + ", longitude " +
                  std::to_string(longitude) + ": they run from -90 to 90 and from -180 to 179");
  }
  return Random(planet_seed, {city_stream, latitude, longitude}).next();
}

// [city.building.ranges] [city.building.spread] [city.building.independent] [city.building.draws]
Building building(const City& city, Position position) {
  require(city, position);
  Random random(city.seed(), {building_stream, position.x, position.y, position.building});
  Building made{};
  made.floors = random.between(5, 40);
  made.staircases = random.between(1, 3);
  made.elevators = random.between(1, 4);
  made.seed = random.next();
  // [city.building.corners] One helipad lies across their roofs.
  if (offset_of(position.building) == corner_offset) {
    made.floors = Random(city.seed(), {corner_stream, position.x, position.y}).between(41, 60);
  }
  return made;
}

}  // namespace tycho::city
