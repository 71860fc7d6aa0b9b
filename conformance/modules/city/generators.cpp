#include "conformance/modules/city/generators.hpp"

#include <algorithm>

namespace tycho::conformance::city_draws {
namespace {

using city_model::Place;
using city_model::Town;

Place block(Draw& draw, const Town& town) {
  const int spacing = draw.pick({1, 1, 1, 5, 25, 25});
  const auto along = [&] {
    const int last = town.size - 1, centre = spacing / 2;
    if (spacing > 1 && centre <= last) return centre + spacing * draw.integer(0, (last - centre) / spacing);
    const int where = draw.weighted({1, 1, 2});
    return where == 0 ? 0 : where == 1 ? last : draw.integer(0, last);
  };
  return {along(), along()};
}

int building_number(Draw& draw) {
  const int quadrant = draw.integer(0, 3);
  return 25 * quadrant + (draw.chance(0.6) ? draw.pick({0, 6, 11, 12, 12, 13, 18, 24}) : draw.integer(0, 24));
}

}  // namespace

Value given(Draw& draw, int largest) {
  Value made = object({{"seed", draw.seed()}});
  const int size =
      std::min(largest, draw.chance(0.5) ? draw.pick({2, 3, 8, 12, 13, 37, 38, 63, 100}) : draw.integer(2, 5));
  if (size < 100 || draw.chance(0.5)) made.set("size", size);
  return made;
}

Place any_position(Draw& draw, const Town& town) {
  Place spot = block(draw, town);
  spot.number = building_number(draw);
  if (draw.chance(0.05)) (draw.chance(0.5) ? spot.x : spot.y) = draw.pick({-1, town.size});
  if (draw.chance(0.03)) spot.number = draw.pick({-1, 100, 101});
  return spot;
}

Place building(Draw& draw, const Town& town) {
  Place spot = block(draw, town);
  spot.number = building_number(draw);
  while (!town.has(spot)) spot.number = (spot.number + 25) % 100;
  return spot;
}

Place place(Draw& draw, const Town& town) {
  const Place near = building(draw, town);
  const int kind = draw.weighted({4, 2, 4, 3, 1, 1});
  if (kind == 0) return near;
  const Place interchange = draw.chance(0.5) ? Place{near.x, near.y, Place::building, 56, 'h'}
                                             : Place{near.x, near.y, Place::building, 68, 'v'};
  if (kind == 5) return town.has(interchange) ? interchange : near;
  if (kind == 4) return {town.size / 2, 0, draw.chance(0.5) ? Place::core : Place::station};
  std::vector<Place> spots = town.places_in(near.x, near.y);
  std::erase_if(spots, [&](const Place& spot) {
    return kind == 3 ? spot.track == 0 : spot.kind != (kind == 1 ? Place::station : Place::helipad);
  });
  return spots.empty() ? near : draw.pick(spots);
}

Value levels(Draw& draw) {
  Value made = object();
  const double share = draw.pick({0.3, 0.7, 0.95});
  for (const char* transport : city_model::lockable) {
    draw.maybe(share, [&] { made.set(transport, draw.integer(1, city_model::top_level(transport))); });
  }
  return made;
}

Value all_unlocked() {
  Value made = object();
  for (const char* transport : city_model::lockable) made.set(transport, 1);
  return made;
}

const char* direction(Draw& draw) { return city_model::directions[draw.integer(0, 3)]; }

}  // namespace tycho::conformance::city_draws
