#include "conformance/testing/city_path_routes.hpp"

#include "conformance/judges/city_model.hpp"

namespace tycho::testing {
namespace {

using conformance::city_model::Spot;

// Short, for a large city has millions of links.
std::string name_of(const Spot& spot) {
  return {static_cast<char>(spot.x), static_cast<char>(spot.y), static_cast<char>(spot.kind),
          static_cast<char>(spot.number), spot.track};
}

}  // namespace

CityRoutes::CityRoutes(const conformance::Value& given, const conformance::Value& levels) {
  const conformance::city_model::Town town(given);
  for (int block = 0; block < town.size * town.size; ++block) {
    const std::vector<Spot> spots = town.spots_in(block % town.size, block / town.size);
    for (const Spot& from : spots) {
      routes_.link(name_of(from), name_of(from), 0);  // A place with no rides is still a place.
      for (const auto& hop : town.hops_from(from, spots, levels)) {
        routes_.link(name_of(from), name_of(hop.to), hop.time, {}, path::Ways::one);
      }
    }
  }
}

std::optional<double> CityRoutes::time(const conformance::Value& from, const conformance::Value& to) const {
  using conformance::city_model::spot_of;
  const auto route = routes_.route(name_of(spot_of(from)), name_of(spot_of(to)));
  return route ? std::optional(route->cost) : std::nullopt;
}

}  // namespace tycho::testing
