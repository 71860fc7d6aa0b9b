#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "tycho/path/astar.hpp"
#include "tycho/path/routes.hpp"

// Aimed at what the wire cannot ask: any cost for each single step, a stated least cost, a map that changes under one
// searcher, and legs of the caller's own type.
namespace tycho::path {
namespace {

// Both ends included, whatever size RapidCheck has grown to.
int any_from(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

struct World {
  int w, h;
  double diag, least;
  std::vector<bool> walls;
  std::vector<double> extras;  // Over the least cost, for each tile and each direction onto it.

  void change() {
    const auto tile_count = static_cast<std::size_t>(w) * h;
    walls = *rc::gen::container<std::vector<bool>>(tile_count, rc::gen::element(false, false, false, false, true));
    extras = *rc::gen::container<std::vector<double>>(9 * tile_count, rc::gen::element(0.0, 0.0, 0.0, 0.1, 0.7, 3.0));
  }

  Tile any_tile() const { return {any_from(0, w - 1), any_from(0, h - 1)}; }
  int index(Tile tile) const { return tile.y * w + tile.x; }
  bool is_open(Tile tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < w && tile.y < h && !walls[index(tile)];
  }
  double straight_cost(Tile to, Tile from) const {
    return least + extras[9 * index(to) + 3 * (to.y - from.y + 1) + (to.x - from.x + 1)];
  }

  // Infinite for a step that may not be taken.
  double step_cost(Tile from, Tile to) const {
    const int across = std::abs(to.x - from.x), down = std::abs(to.y - from.y);
    if (std::max(across, down) != 1 || !is_open(to) || !is_open({to.x, from.y}) || !is_open({from.x, to.y})) {
      return HUGE_VAL;
    }
    return straight_cost(to, from) * (across + down == 2 ? diag : 1);
  }

  // Bellman and Ford's method: no queue and no estimate.
  double cheapest(Tile start, Tile goal) const {
    std::vector<double> sums(walls.size(), HUGE_VAL);
    sums[index(start)] = 0;
    for (bool lowered = true; lowered;) {
      lowered = false;
      for (int at = 0; at < 9 * w * h; ++at) {
        const Tile from{at / 9 % w, at / 9 / w}, to{from.x + at % 3 - 1, from.y + at / 3 % 3 - 1};
        const double sum = sums[index(from)] + step_cost(from, to);
        if (sum == HUGE_VAL || sum >= sums[index(to)]) continue;
        sums[index(to)] = sum;
        lowered = true;
      }
    }
    return sums[index(goal)];
  }
};

// [path.find.cheapest] [path.find.any-cost] [path.find.none]
RC_GTEST_PROP(AStarProperty, FindsACheapestWalkOnAMapThatKeepsChanging, ()) {
  World world{any_from(2, 9), any_from(1, 8), *rc::gen::element(1.414, 1.0, 2.0, 0.4, 3.0),
              *rc::gen::element(1.0, 0.25, 0.0, 2.5)};
  AStar search({world.w, world.h}, {.diag = world.diag, .least_cost = world.least});
  for (int searches = any_from(1, 4); searches > 0; --searches) {
    world.change();
    const Tile start = world.any_tile();
    const int goal_index = (world.index(start) + any_from(1, world.w * world.h - 1)) % (world.w * world.h);
    const Tile goal{goal_index % world.w, goal_index / world.w};
    world.walls[world.index(start)] = world.walls[goal_index] = false;

    const auto walk = search.find(
        start, goal, [&](Tile tile) { return !world.walls.at(world.index(tile)); },
        [&](Tile to, Tile from) { return world.straight_cost(to, from); });
    const double least = world.cheapest(start, goal);
    RC_ASSERT(walk.has_value() == (least < HUGE_VAL));
    if (!walk) continue;
    double cost = 0;
    Tile at = start;
    for (const Tile next : *walk) cost += world.step_cost(std::exchange(at, next), next);
    RC_ASSERT(at == goal);
    RC_ASSERT(cost <= least * (1 + 1e-12));
  }
}

struct Link {
  int a, b;
  double cost;
  bool one_way;
};

// A cost and its links' numbers. Such pairs sort as the tie rule does.
using Candidate = std::pair<double, std::vector<int>>;

void try_every_route(const std::vector<Link>& links, int at, int goal, unsigned visited, const Candidate& so_far,
                     std::optional<Candidate>& best) {
  if (at == goal) {
    if (!best || so_far < *best) best = so_far;
    return;
  }
  for (int number = 0; number < std::ssize(links); ++number) {
    const Link& link = links[number];
    const int to = link.a == at ? link.b : link.a;
    if ((link.a != at && (link.b != at || link.one_way)) || to == at || (visited >> to & 1) != 0) continue;
    Candidate longer = so_far;
    longer.first += link.cost;
    longer.second.push_back(number);
    try_every_route(links, to, goal, visited | 1U << at, longer, best);
  }
}

// [path.route.tie] [path.route.tie-whole] Each link's leg is its number.
RC_GTEST_PROP(RoutesProperty, TiesGoToTheLeastListOfLinks, ()) {
  using Costs = std::vector<double>;
  const Costs costs = *rc::gen::element(Costs{1, 2}, Costs{0, 1}, Costs{0.1, 0.2, 0.3, 1}, Costs{0, 1, 3, 1e20});
  const int last_place = any_from(1, 5);
  Routes<int> routes;
  std::vector<Link> links;
  for (int count = any_from(1, 14); count > 0; --count) {
    const Link link{any_from(0, last_place), any_from(0, last_place), *rc::gen::elementOf(costs), any_from(0, 3) == 3};
    routes.link(std::to_string(link.a), std::to_string(link.b), link.cost, static_cast<int>(links.size()),
                link.one_way ? Ways::one : Ways::both);
    links.push_back(link);

    for (int goal = 0; goal <= last_place; ++goal) {
      std::optional<Candidate> best;
      try_every_route(links, link.a, goal, 0, {}, best);
      const auto route = routes.route(std::to_string(link.a), std::to_string(goal));
      RC_ASSERT(route.has_value() == best.has_value());
      if (route) RC_ASSERT(Candidate(route->cost, route->legs) == *best);
    }
  }
}

}  // namespace
}  // namespace tycho::path
