// Guibas and Stolfi's divide and conquer: n log n for every input, grids and circles included.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string>

#include "tycho/common/refusal.hpp"
#include "tycho/dungeon/detail/sum_of_products.hpp"
#include "tycho/dungeon/graph.hpp"

namespace tycho::dungeon {
namespace {

// Each edge is two arrows, numbered 2k and 2k + 1. The arrows that leave a point form a ring, in order of angle.
class Mesh {
 public:
  static int back(int arrow) { return arrow ^ 1; }
  int tail(int arrow) const { return arrows_[arrow].tail; }
  int head(int arrow) const { return tail(back(arrow)); }
  int turned_left(int arrow) const { return arrows_[arrow].left; }
  int turned_right(int arrow) const { return arrows_[arrow].right; }
  // The next arrow round the face on the left, and the one before it round the face on the right.
  int left_onward(int arrow) const { return turned_right(back(arrow)); }
  int right_onward(int arrow) const { return turned_left(back(arrow)); }

  int add(int from, int to) {
    const int arrow = static_cast<int>(arrows_.size());
    arrows_.push_back({from, arrow, arrow});
    arrows_.push_back({to, back(arrow), back(arrow)});
    return arrow;
  }

  // Puts a lone arrow in the ring of another, just to its left.
  void insert_left_of(int other, int arrow) {
    link(arrow, turned_left(other));
    link(other, arrow);
  }

  // A new arrow from the head of `first` to the tail of `second`, with the same face on the left of all three.
  int connect(int first, int second) {
    const int arrow = add(head(first), tail(second));
    insert_left_of(left_onward(first), arrow);
    insert_left_of(second, back(arrow));
    return arrow;
  }

  void remove(int arrow) {
    for (const int each : {arrow, back(arrow)}) {
      link(turned_right(each), turned_left(each));
      arrows_[each].removed = true;
    }
  }

  std::vector<Edge> edges() const {
    std::vector<Edge> edges;
    for (int arrow = 0; arrow < std::ssize(arrows_); ++arrow) {
      if (!arrows_.at(arrow).removed && tail(arrow) < head(arrow)) edges.push_back({tail(arrow), head(arrow)});
    }
    std::sort(edges.begin(), edges.end());
    return edges;
  }

 private:
  struct Arrow {
    int tail, left, right;
    bool removed = false;
  };

  void link(int right, int left) {
    arrows_[right].left = left;
    arrows_[left].right = right;
  }

  std::vector<Arrow> arrows_;
};

// The outline's arrows out of a part's first and last points: one has the part on its left, the other on its right.
struct Hull {
  int from_first, from_last;
};

// "Left" and "right" are as seen with y upwards.
class Triangulator {
 public:
  explicit Triangulator(const std::vector<HalfTile>& points) : points_(points) {}

  const Mesh& mesh() const { return mesh_; }

  // Two points or more, sorted by x and then y.
  Hull triangulate(std::span<const int> part) {
    if (part.size() > 3) {
      const Hull low = triangulate(part.first(part.size() / 2));
      return merge(low, triangulate(part.subspan(part.size() / 2)));
    }
    const int first = mesh_.add(part[0], part[1]);
    if (part.size() == 2) return {first, Mesh::back(first)};
    const int second = mesh_.add(part[1], part[2]);
    mesh_.insert_left_of(Mesh::back(first), second);
    // [dungeon.delaunay.row] Three points in a row make no triangle.
    const std::int64_t bend = turn(part[0], part[1], part[2]);
    if (bend == 0) return {first, Mesh::back(second)};
    const int third = mesh_.connect(second, first);
    return bend > 0 ? Hull{first, Mesh::back(second)} : Hull{Mesh::back(third), third};
  }

 private:
  // Positive when c is to the left of the line from a to b.
  std::int64_t turn(int a, int b, int c) const {
    const HalfTile p = points_[a], q = points_[b], r = points_[c];
    return (q.x2 - p.x2) * (r.y2 - p.y2) - (q.y2 - p.y2) * (r.x2 - p.x2);
  }
  bool is_left_of(int point, int arrow) const { return turn(mesh_.tail(arrow), mesh_.head(arrow), point) > 0; }
  bool is_right_of(int point, int arrow) const { return is_left_of(point, Mesh::back(arrow)); }

  // [dungeon.delaunay.empty-circle] [dungeon.delaunay.exact] Whether d is in the circle of the left turn a, b, c.
  bool in_circle(int a, int b, int c, int d) const {
    SumOfProducts depth;
    const auto add_term = [&](int point, int second, int third) {
      const std::int64_t dx = points_[point].x2 - points_[d].x2, dy = points_[point].y2 - points_[d].y2;
      depth.add(dx * dx + dy * dy, turn(d, second, third));
    };
    add_term(a, b, c);
    add_term(b, c, a);
    add_term(c, a, b);
    if (!depth.is_zero()) return !depth.is_negative();
    // [dungeon.delaunay.fan] On the circle, decide as if the lowest index lay a little inside it. A d that is a
    // or b again is never inside.
    const int lowest = std::min({a, b, c, d});
    if (lowest == a) return turn(d, b, c) < 0;
    if (lowest == b) return turn(a, d, c) < 0;
    if (lowest == c) return turn(a, b, d) < 0;
    return true;
  }

  // The arrow under both parts, from the high one to the low one.
  int bridge(int low, int high) {
    for (;;) {
      if (is_left_of(mesh_.tail(high), low)) {
        low = mesh_.left_onward(low);
      } else if (is_right_of(mesh_.tail(low), high)) {
        high = mesh_.right_onward(high);
      } else {
        return mesh_.connect(Mesh::back(high), low);
      }
    }
  }

  // Turns from one end of the base to the arrow that could bear the next triangle, and removes those in its way.
  int candidate(int base, int from, int (Mesh::*turned)(int) const) {
    int arrow = (mesh_.*turned)(from);
    if (!is_right_of(mesh_.head(arrow), base)) return arrow;
    for (int next = (mesh_.*turned)(arrow);
         in_circle(mesh_.head(base), mesh_.tail(base), mesh_.head(arrow), mesh_.head(next));
         next = (mesh_.*turned)(arrow)) {
      mesh_.remove(arrow);
      arrow = next;
    }
    return arrow;
  }

  // [dungeon.delaunay.complete] Sews the parts together from the bridge upwards, a triangle at a time.
  Hull merge(Hull low, Hull high) {
    int base = bridge(low.from_last, high.from_first);
    Hull whole{low.from_first, high.from_last};
    if (mesh_.head(base) == mesh_.tail(whole.from_first)) whole.from_first = Mesh::back(base);
    if (mesh_.tail(base) == mesh_.tail(whole.from_last)) whole.from_last = base;
    for (;;) {
      const int left = candidate(base, Mesh::back(base), &Mesh::turned_left);
      const int right = candidate(base, base, &Mesh::turned_right);
      const bool left_fits = is_right_of(mesh_.head(left), base), right_fits = is_right_of(mesh_.head(right), base);
      if (!left_fits && !right_fits) return whole;
      const bool right_wins = !left_fits || (right_fits && in_circle(mesh_.head(left), mesh_.tail(left),
                                                                     mesh_.tail(right), mesh_.head(right)));
      base = right_wins ? mesh_.connect(right, Mesh::back(base)) : mesh_.connect(Mesh::back(base), Mesh::back(left));
    }
  }

  const std::vector<HalfTile>& points_;
  Mesh mesh_;
};

std::int64_t halves_in(double coordinate) {
  if (std::abs(coordinate) > max_coordinate || std::floor(2 * coordinate) != 2 * coordinate) {
    throw Refusal("a point's coordinate must be a multiple of 0.5 within ±" + std::to_string(max_coordinate) +
                  ", not " + std::to_string(coordinate));
  }
  return static_cast<std::int64_t>(2 * coordinate);
}

}  // namespace

HalfTile point_at(double x, double y) { return {halves_in(x), halves_in(y)}; }

// [dungeon.edges.order]
std::vector<Edge> delaunay(const std::vector<HalfTile>& points) {
  if (points.size() > max_points) {
    throw Refusal(std::to_string(points.size()) + " points are past the limit of " + std::to_string(max_points));
  }
  if (points.size() < 2) return {};
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return points[a] < points[b]; });
  // [dungeon.points.distinct]
  const auto twin =
      std::adjacent_find(order.begin(), order.end(), [&](int a, int b) { return points[a] == points[b]; });
  if (twin != order.end()) {
    throw Refusal("points " + std::to_string(twin[0]) + " and " + std::to_string(twin[1]) + " are the same");
  }
  Triangulator triangulator(points);
  triangulator.triangulate(order);
  return triangulator.mesh().edges();
}

}  // namespace tycho::dungeon
