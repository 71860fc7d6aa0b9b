#include <algorithm>
#include <numeric>

#include "tycho/dungeon/graph.hpp"

namespace tycho::dungeon {

// [dungeon.tree.least] Kruskal's method. Squared lengths are exact, and sort as lengths do.
std::vector<Edge> spanning_tree(const std::vector<HalfTile>& points, std::vector<Edge> triangulation) {
  const auto squared_length = [&](Edge edge) {
    const std::int64_t dx = points[edge.i].x2 - points[edge.j].x2, dy = points[edge.i].y2 - points[edge.j].y2;
    return dx * dx + dy * dy;
  };
  // [dungeon.tree.ties]
  std::ranges::sort(triangulation, {}, [&](Edge edge) { return std::pair(squared_length(edge), edge); });

  std::vector<int> leader(points.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto group_of = [&](int point) {
    while (leader[point] != point) point = leader[point] = leader[leader[point]];
    return point;
  };

  std::vector<Edge> tree;
  for (const Edge edge : triangulation) {
    const int first = group_of(edge.i), second = group_of(edge.j);
    if (first == second) continue;
    leader[first] = second;
    tree.push_back(edge);
  }
  std::sort(tree.begin(), tree.end());
  return tree;
}

}  // namespace tycho::dungeon
