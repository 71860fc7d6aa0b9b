#include "conformance/modules/city/buildings.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace tycho::conformance::city_judges {
namespace {

void require_between(Trial& trial, std::size_t step, const char* rule, const char* what, std::int64_t got,
                     std::int64_t least, std::int64_t most) {
  if (got < least || got > most)
    trial.fail(step, rule, fmt::format("{} is {}, outside {} to {}", what, got, least, most));
}

void require_same(Trial& trial, std::size_t step, std::size_t first) {
  if (trial.result(first) == trial.result(step)) return;
  trial.fail(step, "city.seed.repeatable",
             fmt::format("it is {}, but it was {} at step {}, in the same city", to_json(trial.result(step)),
                         to_json(trial.result(first)), first + 1));
}

}  // namespace

void Buildings::read_building(std::size_t step) {
  const city_model::Place place = city_model::place_of(trial_.args(step)[0]);
  if (!town_.has(place)) return trial_.want(step, any_refusal(), "city.refuse.position");
  const char* rule = "city.building.ranges";
  const bool is_corner = place.number % 25 == 12;
  const Value& made = trial_.result(step);
  const int floors = made.integer("floors");
  require_between(trial_, step, rule, "floors", floors, is_corner ? 41 : 5, is_corner ? 60 : 40);
  require_between(trial_, step, rule, "staircases", made.whole("staircases"), 1, 3);
  require_between(trial_, step, rule, "elevators", made.whole("elevators"), 1, 4);
  require_between(trial_, step, rule, "seed", made.whole("seed"), 0, city_model::last_seed);
  require_same(trial_, step, buildings_.try_emplace(place, step).first->second);
  if (!is_corner) return;
  const std::size_t other = corners_.try_emplace({place.x, place.y}, step).first->second;
  const int theirs = trial_.result(other).integer("floors");
  if (theirs == floors) return;
  trial_.fail(step, "city.building.corners",
              fmt::format("it has {} floors, but {} under the same helipad has {}", floors,
                          to_json(trial_.args(other)[0]), theirs));
}

void Buildings::read_city_seed(std::size_t step) {
  const char* rule = "city.seed.district";
  const int latitude = trial_.args(step).coordinate(0), longitude = trial_.args(step).coordinate(1);
  if (std::abs(latitude) > 90 || longitude < -180 || longitude > 179) return trial_.want(step, any_refusal(), rule);
  require_between(trial_, step, rule, "the seed", trial_.result(step).as_whole(), 0, city_model::last_seed);
  require_same(trial_, step, districts_.try_emplace({latitude, longitude}, step).first->second);
}

}  // namespace tycho::conformance::city_judges
