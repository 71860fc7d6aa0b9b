// Stress minimisation by stochastic gradient descent: each pair of places in turn is moved towards its walking
// distance, by ever smaller steps.

#include <algorithm>
#include <cmath>

#include "tools/map/floor_map.hpp"
#include "tycho/common/random.hpp"

namespace tycho::map {
namespace {

// The points of a junction are one place.
struct Places {
  std::vector<std::vector<int>> of_point;
  std::vector<std::vector<int>> neighbours;
};

struct Pair {
  int a, b;
  float bays;
};

Places places_of(const floor::Floor& floor) {
  Places places{.neighbours = std::vector<std::vector<int>>(floor.junctions().size())};
  for (int hallway = 0; hallway < floor.hallways(); ++hallway) {
    std::vector<int>& row = places.of_point.emplace_back();
    for (int along = 0; along <= floor::bays; ++along) {
      const std::optional<int> junction = floor.junction_at({hallway, along});
      row.push_back(junction.value_or(static_cast<int>(places.neighbours.size())));
      if (!junction) places.neighbours.emplace_back();
      if (along == 0) continue;
      places.neighbours[row[along]].push_back(row[along - 1]);
      places.neighbours[row[along - 1]].push_back(row[along]);
    }
  }
  return places;
}

std::vector<Pair> walking_distances(const Places& places) {
  std::vector<Pair> pairs;
  for (int from = 0; from < std::ssize(places.neighbours); ++from) {
    std::vector<int> distance(places.neighbours.size(), -1), queue{from};
    distance[from] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int place = queue[next];
      if (place > from) pairs.push_back({from, place, static_cast<float>(distance[place])});
      for (const int neighbour : places.neighbours[place]) {
        if (distance[neighbour] >= 0) continue;
        distance[neighbour] = distance[place] + 1;
        queue.push_back(neighbour);
      }
    }
  }
  return pairs;
}

void relax(std::vector<Point>& spots, const std::vector<Pair>& pairs, double step) {
  for (const Pair& pair : pairs) {
    Point &a = spots[pair.a], &b = spots[pair.b];
    const double dx = b.x - a.x, dy = b.y - a.y, apart = std::max(std::sqrt(dx * dx + dy * dy), 1e-9);
    const double share = std::min(step / (pair.bays * pair.bays), 1.0) * (apart - pair.bays) / (2 * apart);
    a = {a.x + dx * share, a.y + dy * share};
    b = {b.x - dx * share, b.y - dy * share};
  }
}

}  // namespace

Layout lay_out(const floor::Floor& floor) {
  const Places places = places_of(floor);
  std::vector<Pair> pairs = walking_distances(places);
  Random random(1);
  random.shuffle(pairs);
  std::vector<Point> spots(places.neighbours.size());
  for (Point& spot : spots) spot = {random.fraction(), random.fraction()};

  // The first steps put even the farthest pair at its very distance; the last only smooth the hallways.
  const double farthest = std::ranges::max(pairs, {}, &Pair::bays).bays;
  for (double step = farthest * farthest; step > 0.02; step *= 0.75) relax(spots, pairs, step);

  const Point corner{std::ranges::min(spots, {}, &Point::x).x, std::ranges::min(spots, {}, &Point::y).y};
  Layout layout;
  for (const std::vector<int>& row : places.of_point) {
    layout.emplace_back();
    for (const int place : row) layout.back().push_back({spots[place].x - corner.x, spots[place].y - corner.y});
  }
  return layout;
}

}  // namespace tycho::map
