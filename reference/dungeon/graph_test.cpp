#include "tycho/dungeon/graph.hpp"

#include <gtest/gtest.h>

#include <boost/polygon/voronoi.hpp>

#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::dungeon {
namespace {

// Boost.Polygon's Voronoi diagram, read as its dual. It has one vertex for all the points on an empty circle, and
// [dungeon.delaunay.fan] says how those are cut up.
std::vector<Edge> delaunay_by_boost(const std::vector<HalfTile>& points) {
  std::vector<boost::polygon::point_data<int>> sites;
  for (const HalfTile point : points) sites.emplace_back(point.x2, point.y2);
  boost::polygon::voronoi_diagram<double> diagram;
  boost::polygon::construct_voronoi(sites.begin(), sites.end(), &diagram);

  const auto site_of = [](const auto* edge) { return static_cast<int>(edge->cell()->source_index()); };
  std::set<Edge> edges;
  for (const auto& edge : diagram.edges()) {
    if (site_of(&edge) < site_of(edge.twin())) edges.insert({site_of(&edge), site_of(edge.twin())});
  }
  for (const auto& vertex : diagram.vertices()) {
    std::set<int> around;
    for (auto* edge = vertex.incident_edge(); around.insert(site_of(edge)).second;) edge = edge->rot_next();
    for (auto other = std::next(around.begin()); other != around.end(); ++other)
      edges.insert({*around.begin(), *other});
  }
  return {edges.begin(), edges.end()};
}

void expect_same_as_boost(const std::set<HalfTile>& layout, Random& random) {
  std::vector<HalfTile> points(layout.begin(), layout.end());
  random.shuffle(points);
  EXPECT_TRUE(delaunay(points) == delaunay_by_boost(points)) << points.size() << " points, state " << random.state();
}

TEST(DelaunayBesideBoost, Scattered) {
  Random random(1);
  for (const int reach : {2, 5, 160, 2 * max_coordinate}) {
    for (int count = 0; count < 60; ++count) {
      std::set<HalfTile> points;
      for (int point = 0; point < count; ++point)
        points.insert({random.between(-reach, reach), random.between(-reach, reach)});
      expect_same_as_boost(points, random);
    }
  }
}

TEST(DelaunayBesideBoost, GridsAndRows) {
  Random random(2);
  for (const HalfTile across : {HalfTile{1, 0}, {1, 1}, {3, -4}}) {
    for (int w = 1; w <= 9; ++w) {
      for (int h = 1; h <= 9; ++h) {
        std::set<HalfTile> points;
        for (int at = 0; at < w * h; ++at) {
          points.insert({at % w * across.x2 - at / w * across.y2, at % w * across.y2 + at / w * across.x2});
        }
        expect_same_as_boost(points, random);
      }
    }
  }
}

TEST(DelaunayBesideBoost, Circles) {
  Random random(3);
  for (const int radius : {5, 65, 1105}) {
    for (const std::int64_t scale : {1, 2 * max_coordinate / radius}) {
      std::set<HalfTile> points;
      for (int x = -radius; x <= radius; ++x) {
        const auto y = static_cast<int>(std::sqrt(radius * radius - x * x));
        if (x * x + y * y == radius * radius) points.insert({{x * scale, y * scale}, {x * scale, -y * scale}});
      }
      expect_same_as_boost(points, random);
      points.insert({0, 0});
      expect_same_as_boost(points, random);
    }
  }
}

// Boost merges Voronoi vertices that doubles cannot tell apart, so this one is known on paper.
TEST(Delaunay, IsExactAtTheLimit) {
  constexpr double far = max_coordinate;
  const auto has_diagonal = [](double x, double y, Edge edge) {
    return std::ranges::count(delaunay({point_at(-far, -far), point_at(far, -far), point_at(far, far), point_at(x, y)}),
                              edge);
  };
  EXPECT_TRUE(has_diagonal(-far, far, {0, 2}));
  EXPECT_TRUE(has_diagonal(-far, far - 0.5, {1, 3}));
}

TEST(Delaunay, TakesTheMostPointsOnAGrid) {
  std::vector<HalfTile> points;
  for (int at = 0; at < max_points; ++at) points.push_back({at % 400, at / 400});
  EXPECT_EQ(delaunay(points).size(), 3 * max_points - 3 - (2 * 400 + 2 * 250 - 4));
  points.push_back({-1, -1});
  EXPECT_THROW(delaunay(points), Refusal);
}

TEST(Delaunay, RefusesPointsThatItCannotHoldExactly) {
  EXPECT_THROW(point_at(0.25, 0), Refusal);
  EXPECT_THROW(point_at(0, -max_coordinate - 0.5), Refusal);
  EXPECT_THROW(point_at(NAN, 0), Refusal);
}

}  // namespace
}  // namespace tycho::dungeon
