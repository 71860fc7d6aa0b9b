#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <set>

#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"
#include "tycho/common/wall_map.hpp"
#include "tycho/path/astar.hpp"
#include "tycho/path/distances.hpp"
#include "tycho/path/routes.hpp"

// The case files pin the rules. These tests are for what only C++ callers can see, for the work done, and for limits.
namespace tycho::path {
namespace {

bool open_ground(Tile /*tile*/) { return true; }

TEST(Size, RefusesASizePastTheLimit) {
  EXPECT_EQ(checked({8192, 4096}).area(), max_tiles);
  EXPECT_EQ(checked({0, 5}).area(), 0);
  EXPECT_THROW(checked({8193, 4096}), Refusal);
  EXPECT_THROW(checked({INT_MAX, 0}), Refusal);
  EXPECT_THROW(checked({-1, -1}), Refusal);
}

TEST(Distances, TakesCellsOfEitherWidth) {
  const std::vector<std::uint8_t> narrow{0, 0, 1, 0}, solid{0, 1};
  const std::vector<std::uint16_t> wide{0, 257, 1, 0};
  const std::vector<std::int16_t> steps{0, 1, unreached, unreached};
  EXPECT_EQ(distances({{4, 1}, narrow, solid}, {0, 0}), steps);
  EXPECT_EQ(distances({{4, 1}, wide, solid}, {0, 0}), steps);
}

TEST(Distances, RefusesArraysOfTheWrongSize) {
  const std::vector<std::uint8_t> four(4), five(5);
  std::vector<std::int32_t> out(3);
  EXPECT_THROW(distances({{2, 2}, five}, {0, 0}), Refusal);
  EXPECT_THROW(distances({{2, 2}, four, {}, five}, {0, 0}), Refusal);
  EXPECT_THROW(distances({{2, 2}, four}, {0, 0}, out), Refusal);
}

TEST(Distances, ARefusalLeavesTheCallersArrayAlone) {
  const std::vector<std::uint8_t> row(32769);
  std::vector<std::int16_t> out(row.size(), 5);
  EXPECT_THROW(distances({{32769, 1}, row}, {0, 0}, out), Refusal);
  EXPECT_EQ(std::ranges::count(out, 5), 32769);
}

TEST(Near, AsksAboutEachTileInsideOnceAtMost) {
  for (const Size size : {Size{7, 5}, Size{1, 100000}, Size{100000, 1}, Size{0, 0}}) {
    for (const Tile centre : {Tile{0, 0}, Tile{3, 2}, Tile{-2000000000, 9}, Tile{INT_MAX, INT_MAX}}) {
      std::size_t asked = 0;
      const auto walkable = [&](Tile tile) {
        asked += size.holds(tile) ? 1 : size.area() + 1;
        return false;
      };
      EXPECT_FALSE(near(size, centre, walkable, INT_MAX));
      EXPECT_EQ(asked, size.area());
    }
  }
}

TEST(AStar, InTheOpenLooksOnlyAlongTheWalk) {
  AStar search({1000, 1000});
  int asked = 0;
  const auto walk = search.find({0, 0}, {999, 400}, [&](Tile) { return ++asked > 0; });
  EXPECT_EQ(walk.value().size(), 999);
  EXPECT_LT(asked, 9 * 999);
}

TEST(AStar, SeesAMapThatChangedBetweenSearches) {
  AStar search({3, 1});
  bool door_open = true;
  const auto walkable = [&](Tile tile) { return tile.x != 1 || door_open; };
  EXPECT_EQ(search.find({0, 0}, {2, 0}, walkable), (Walk{{1, 0}, {2, 0}}));
  door_open = false;
  EXPECT_FALSE(search.find({0, 0}, {2, 0}, walkable));
}

// Like a `grid::Grid`, it converts only when it is not const.
struct OwnMap {
  std::vector<std::uint16_t> cells{0, 300, 0, 0, 0, 0};
  operator MapView() { return {{3, 2}, cells}; }
};

TEST(AStar, TakesWhateverConvertsToAMapView) {
  OwnMap own;
  const WallMap walls(3, 2, {0, 1, 0, 0, 0, 0});
  AStar search({3, 2});
  const Walk round_the_wall{{0, 1}, {1, 1}, {2, 1}, {2, 0}};
  EXPECT_EQ(search.find({0, 0}, {2, 0}, own), round_the_wall);
  EXPECT_EQ(search.find({0, 0}, {2, 0}, walls), round_the_wall);
  EXPECT_EQ(search.find({0, 0}, {2, 0}, MapView(walls), [](Tile, Tile) { return 2.0; }), round_the_wall);
  EXPECT_FALSE(search.find({0, 0}, {1, 0}, walls, UnitCost(), 0));
  EXPECT_EQ(near({3, 2}, {1, 0}, own), (Tile{0, 0}));
  EXPECT_FALSE(near({3, 2}, {1, 0}, walls, 0));
}

TEST(AStar, RefusesAMapOfAnotherSize) {
  const WallMap walls(3, 2, {0, 0, 0, 0, 0, 0});
  EXPECT_THROW(AStar({2, 3}).find({0, 0}, {1, 1}, walls), Refusal);
  EXPECT_THROW(near({3, 3}, {0, 0}, walls), Refusal);
}

TEST(AStar, RecoversFromACallbackThatThrows) {
  AStar search({9, 1});
  const auto failing = [](Tile to, Tile) { return to.x < 4 ? 1.0 : throw Refusal("no cost"); };
  EXPECT_THROW(search.find({0, 0}, {8, 0}, open_ground, failing), Refusal);
  EXPECT_EQ(search.find({2, 0}, {0, 0}, open_ground), (Walk{{1, 0}, {0, 0}}));
}

TEST(AStar, RefusesAStepUnderTheLeastCost) {
  const auto refusal = [](SearchOptions options, double cost) -> std::string {
    try {
      AStar({2, 1}, options).find({0, 0}, {1, 0}, open_ground, [cost](Tile, Tile) { return cost; });
    } catch (const Refusal& error) {
      return error.what();
    }
    return "none";
  };
  EXPECT_EQ(refusal({}, 0.25), "the step from (0, 0) to (1, 0) costs 0.25, but SearchOptions::least_cost is 1");
  EXPECT_EQ(refusal({.least_cost = 0.25}, 0.25), "none");
  EXPECT_EQ(refusal({.least_cost = 0}, 0), "none");
  EXPECT_NE(refusal({.least_cost = 0}, -1e-300), "none");
  EXPECT_NE(refusal({.least_cost = 3}, 2), "none");
  EXPECT_NE(refusal({}, std::nan("")), "none");
  EXPECT_THROW(AStar({2, 1}, {.least_cost = 2}).find({0, 0}, {1, 0}, open_ground), Refusal);
}

TEST(AStar, AHigherLeastCostSparesTiles) {
  const auto asked_with = [](double least) {
    int asked = 0;
    AStar({99, 99}, {.least_cost = least}).find({0, 0}, {98, 40}, open_ground, [&](Tile, Tile) {
      return ++asked, 5.0;
    });
    return asked;
  };
  EXPECT_LT(asked_with(5), 9 * 98);
  EXPECT_GT(asked_with(1), 99 * 99);
}

TEST(AStar, EndsWhereSumsOverflow) {
  EXPECT_EQ(AStar({9, 9}, {.diag = 1e308}).find({0, 0}, {8, 8}, open_ground).value().size(), 16);
  EXPECT_FALSE(
      AStar({9, 9}, {.least_cost = 1e307}).find({0, 0}, {8, 8}, open_ground, [](Tile, Tile) { return 1e308; }));
}

TEST(Frontier, GivesTheLeastKeyHoweverKeysRise) {
  Random random(1);
  Frontier open;
  std::multiset<int> keys;  // In sixteenths. A tile's x is its key.
  for (int taken = 0, turn = 0; turn < 5000; ++turn) {
    for (int count = random.between(1, 2); count > 0; --count) {
      const int key = taken + random.below(80);
      open.push(key / 16.0, {key, 0});
      keys.insert(key);
    }
    taken = open.pop().x;
    ASSERT_EQ(taken, keys.extract(keys.begin()).value());
    ASSERT_EQ(open.empty(), keys.empty());
  }
}

// Which of equal keys comes first decides between equally cheap walks, so it must not depend on the platform.
TEST(Heap, GivesEqualKeysInAFixedOrder) {
  Heap heap;
  for (int number = 0; number < 8; ++number) heap.push({number % 2 == 0 ? 2.0 : 1.0, {number, 0}});
  std::vector<int> order;
  while (heap.least_key() != no_key) order.push_back(heap.pop().x);
  EXPECT_EQ(order, (std::vector{1, 5, 3, 7, 6, 2, 4, 0}));
}

TEST(AStar, RefusesBadOptions) {
  EXPECT_THROW(AStar({1, 1}, {.cap = -1}), Refusal);
  EXPECT_THROW(AStar({1, 1}, {.diag = -1}), Refusal);
  for (const double least : {-1e-9, std::nan(""), HUGE_VAL})
    EXPECT_THROW(AStar({1, 1}, {.least_cost = least}), Refusal);
  EXPECT_THROW(AStar({1, 1}, {.diag = std::nan("")}), Refusal);
}

TEST(Routes, CarriesLegsOfAnyType) {
  Routes<int> routes;
  routes.link("a", "b", 1, 0);
  routes.link("c", "b", 2);
  routes.link("c", "d", 4, 7, Ways::one);
  const auto route = routes.route("a", "d").value();
  EXPECT_EQ(route.cost, 7);
  EXPECT_EQ(route.legs, (std::vector{0, 7}));
  EXPECT_FALSE(routes.route("d", "a"));
}

TEST(Routes, RefusesACostThatCannotBeSummed) {
  Routes<> routes;
  for (const double cost : {-1.0, 1e299, std::nan("")}) EXPECT_THROW(routes.link("a", "b", cost), Refusal);
  EXPECT_FALSE(routes.route("a", "a"));
}

// Every route across a street plan ties, or nearly so.
TEST(Routes, SettlesCountlessTies) {
  constexpr int side = 60;
  for (const double block : {1.0, 0.1}) {
    Routes<> routes;
    for (int at = 0; at < side * side; ++at) {
      if (at % side + 1 < side) routes.link(std::to_string(at), std::to_string(at + 1), block);
      if (at / side + 1 < side) routes.link(std::to_string(at), std::to_string(at + side), 3 * block);
    }
    const auto route = routes.route("0", std::to_string(side * side - 1)).value();
    EXPECT_EQ(route.places.size(), 2 * side - 1);
    EXPECT_NEAR(route.cost, 4 * block * (side - 1), 1e-9);
  }
}

// Each of the 2⁵⁰ routes through the dead end is cheaper than the one before, and the huge link makes them all tie.
TEST(Routes, DoesNotTryEveryRouteThroughADeadEnd) {
  Routes<> routes;
  for (int at = 0; at < 50; ++at) {
    routes.link(std::to_string(at), std::to_string(at + 1), std::ldexp(1, -at), {}, Ways::one);
    routes.link(std::to_string(at), std::to_string(at + 1), 0, {}, Ways::one);
  }
  routes.link("0", "goal", 1e30);
  EXPECT_EQ(routes.route("0", "goal").value().places, (std::vector<std::string>{"0", "goal"}));
}

// The huge link makes every dead end look like a tie.
TEST(Routes, PassesOverManyDeadEnds) {
  Routes<> routes;
  for (int first = 0; first < 150 * 11; first += 11) {
    routes.link("start", std::to_string(first), 0, {}, Ways::one);
    for (int at = first; at < first + 10; ++at) {
      routes.link(std::to_string(at), std::to_string(at + 1), std::ldexp(1, first - at), {}, Ways::one);
      routes.link(std::to_string(at), std::to_string(at + 1), 0, {}, Ways::one);
    }
  }
  routes.link("start", "goal", 1e30);
  EXPECT_EQ(routes.route("start", "goal").value().places, (std::vector<std::string>{"start", "goal"}));
}

}  // namespace
}  // namespace tycho::path
