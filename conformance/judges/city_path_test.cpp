#include <gtest/gtest.h>

#include "conformance/judges/city_model.hpp"
#include "conformance/testing/city_path_routes.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/common/random.hpp"

namespace tycho::conformance {
namespace {

using Trip = std::pair<Value, Value>;

// Holds each plan to the time that `Routes` gives, and its legs to the judge. Answers the transports that were used.
std::set<std::string> compare_plans(int size, const Value& levels, const std::vector<Trip>& trips) {
  Case test{.id = "city/against-routes", .module = "city", .given = object({{"seed", 1}, {"size", size}})};
  const tycho::testing::CityRoutes routes(test.given, levels);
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
    const std::vector<city_model::Spot> spots = town.spots_in(block % size, block / size);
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
