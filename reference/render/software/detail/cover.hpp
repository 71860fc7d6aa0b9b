#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {

// [render.quad.cover] [render.lockstep.edge] The first pixel whose centre is at or past an edge. So a centre exactly on
// an edge belongs to the shape to its right, or below it.
inline int first_pixel(double edge, int least, int most) {
  const double centre = held(edge - 0.5, least, most);
  const int below = static_cast<int>(centre);
  return below + (below < centre ? 1 : 0);
}

// The pixels of `within` whose centres are in an upright rectangle.
inline IntBox pixels_in(Point least, Point most, IntBox within) {
  return {first_pixel(least.x, within.x0, within.x1), first_pixel(least.y, within.y0, within.y1),
          first_pixel(most.x, within.x0, within.x1), first_pixel(most.y, within.y0, within.y1)};
}

inline IntBox bounds_of(const Corners& shape, IntBox within) {
  const auto [left, right] = std::minmax({shape[0].x, shape[1].x, shape[2].x, shape[3].x});
  const auto [top, bottom] = std::minmax({shape[0].y, shape[1].y, shape[2].y, shape[3].y});
  return pixels_in({left, top}, {right, bottom}, within);
}

// The pixels that a parallelogram covers, row by row.
class Outline {
 public:
  explicit Outline(const Corners& shape)
      : edges_{edge(shape[0], shape[1]), edge(shape[1], shape[3]), edge(shape[3], shape[2]), edge(shape[2], shape[0])} {
  }

  // `row` is one pixel high. Answers its covered part, which may be empty.
  IntBox cut(IntBox row) const {
    const double y = row.y0 + 0.5;
    double left = Clip::far, right = -Clip::far;
    for (const Edge& side : edges_) {
      if (y < side.top.y || y >= side.bottom) continue;
      const double x = side.top.x + (y - side.top.y) * side.slope;
      left = std::min(left, x);
      right = std::max(right, x);
    }
    return {first_pixel(left, row.x0, row.x1), row.y0, first_pixel(right, row.x0, row.x1), row.y1};
  }

 private:
  // Always from the top, so that two quads which share an edge get the very same crossings.
  struct Edge {
    Point top;
    double bottom, slope;
  };

  static Edge edge(Point from, Point to) {
    if (to.y < from.y) std::swap(from, to);
    return {from, to.y, to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0};
  }

  std::array<Edge, 4> edges_;
};

}  // namespace tycho::render::software
