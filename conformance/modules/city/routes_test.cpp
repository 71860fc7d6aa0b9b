#include <gtest/gtest.h>

#include "conformance/modules/city/model.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/common/random.hpp"
#include "tycho/path/routes.hpp"

namespace tycho::conformance {
namespace {

using city_model::Place;
using Trip = std::pair<Value, Value>;

// Short, for a large city has millions of links.
std::string name_of(const Place& place) {
  return {static_cast<char>(place.x), static_cast<char>(place.y), static_cast<char>(place.kind),
          static_cast<char>(place.number), place.track};
}

// A whole city as an explicit graph in `Routes`, with the rides that the judges' model gives, not the reference's.
// All arguments are as on the wire.
class CityRoutes {
 public:
  CityRoutes(const Value& given, const Value& levels);
  std::optional<double> time(const Value& from, const Value& to) const;

 private:
  tycho::path::Routes<> routes_;
};

CityRoutes::CityRoutes(const Value& given, const Value& levels) {
  const city_model::Town town(given);
  for (int block = 0; block < town.size * town.size; ++block) {
    const std::vector<Place> places = town.places_in(block % town.size, block / town.size);
    for (const Place& from : places) {
      routes_.link(name_of(from), name_of(from), 0);  // A place with no rides is still a place.
      for (const auto& hop : town.hops_from(from, places, levels)) {
        routes_.link(name_of(from), name_of(hop.to), hop.time, {}, tycho::path::Ways::one);
      }
    }
  }
}

std::optional<double> CityRoutes::time(const Value& from, const Value& to) const {
  using city_model::place_of;
  const auto route = routes_.route(name_of(place_of(from)), name_of(place_of(to)));
  return route ? std::optional(route->cost) : std::nullopt;
}

// Holds each plan to the time that `Routes` gives, and its legs to the judge. Answers the transports that were used.
std::set<std::string> compare_plans(int size, const Value& levels, const std::vector<Trip>& trips) {
  Case test{.id = "city/against-routes", .module = "city", .given = object({{"seed", 1}, {"size", size}})};
  const CityRoutes routes(test.given, levels);
  for (const auto& [from, to] : trips) {
    Step& step = test.add("plan", {from, to, levels});
    const std::optional<double> time = routes.time(from, to);
    if (time) step.judge = object({{"journey", object({{"time", *time}})}});
    if (!time) step.want = Value();
  }
  const std::vector<Value> journeys = tycho::testing::reference_results(test);
  if (const auto fault = tycho::testing::fault_in(test, journeys)) {
    ADD_FAILURE() << "size " << size << ", plan" << to_json(test.steps[fault->step].args) << ": " << fault->lines.at(0);
  }
  std::set<std::string> used;
  for (const Value& journey : journeys) {
    for (std::size_t leg = 0; leg < journey["legs"].size(); ++leg) used.insert(journey["legs"][leg].text("by"));
  }
  return used;
}

std::vector<Trip> random_trips(Random& random, int size, int count) {
  const city_model::Town town(object({{"size", size}}));
  const auto place = [&] {
    const int block = random.below(size * size);
    const std::vector<city_model::Place> spots = town.places_in(block % size, block / size);
    return value_of(spots[random.below(static_cast<int>(spots.size()))]);
  };
  std::vector<Trip> trips;
  while (static_cast<int>(trips.size()) < count) trips.push_back({place(), place()});
  return trips;
}

TEST(CityPlanner, EqualsRoutesInSmallCities) {
  Random random(1);
  std::set<std::string> used;
  for (const int size : {2, 3, 4, 8}) {
    for (const char* levels : {R"({})", R"({"taxi": 3, "metro": 3})", R"({"subway": 1, "train": 1})",
                               R"({"taxi": 1, "subway": 2, "helipad": 1, "helipad2": 3, "metro": 1, "train": 1})"}) {
      std::vector<Trip> trips = random_trips(random, size, 30);
      trips.push_back({list({size - 1, size - 1, 12}), list({size / 2, 0, "core"})});
      used.merge(compare_plans(size, parse_json(levels), trips));
    }
  }
  EXPECT_EQ(used, (std::set<std::string>{"walk", "cross", "taxi", "subway", "helipad", "helipad2", "metro", "train"}));
}

TEST(CityPlanner, EqualsRoutesWhereTheTopTierFlies) {
  Random random(2);
  std::vector<Trip> trips = random_trips(random, 38, 6);
  trips.push_back({list({11, 13, 3}), list({37, 35, 95})});
  trips.push_back({list({12, 12, 12}), list({37, 12, 12})});
  trips.push_back({list({0, 3, 20}), list({13, 36, 50})});
  const Value levels =
      parse_json(R"({"taxi": 1, "subway": 1, "helipad": 1, "helipad2": 1, "helipad3": 2, "metro": 1})");
  const std::set<std::string> used = compare_plans(38, levels, trips);
  for (const char* transport : {"helipad", "helipad2", "helipad3"}) EXPECT_TRUE(used.contains(transport)) << transport;
}

}  // namespace
}  // namespace tycho::conformance
