#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace tycho::dungeon {

// Differences then stay within 2³⁰ half tiles, and the circle test, of their fourth power, within 128 bits.
inline constexpr int max_coordinate = 1 << 28;
inline constexpr int max_points = 100'000;

// A position counted in half tiles, so that every room's centre is whole.
struct HalfTile {
  std::int64_t x2 = 0, y2 = 0;

  auto operator<=>(const HalfTile&) const = default;
};

// Refuses a coordinate that is not a multiple of ½, or is past ±max_coordinate.
HalfTile point_at(double x, double y);

// Indices of two points, with i < j.
struct Edge {
  int i = 0, j = 0;

  auto operator<=>(const Edge&) const = default;
};

// The Delaunay triangulation's edges, sorted. Points in a row are joined to their neighbours. Equal points are refused.
std::vector<Edge> delaunay(const std::vector<HalfTile>& points);

// The shortest tree among the edges of `delaunay`, which is also the shortest of all. Sorted.
std::vector<Edge> spanning_tree(const std::vector<HalfTile>& points, std::vector<Edge> triangulation);

}  // namespace tycho::dungeon
