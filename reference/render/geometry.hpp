#pragma once

#include <array>

#include "tycho/common/geometry.hpp"

namespace tycho::render {

using tycho::Point;
using tycho::Rect;
using tycho::Size;

struct Offset {
  int x = 0, y = 0;
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

// Where a rectangle's top left, top right, bottom left and bottom right corners went.
using Corners = std::array<Point, 4>;

// As a 2D canvas's: (x, y) goes to (a·x + c·y + e, b·x + d·y + f).
struct Transform {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;
  Point operator()(double x, double y) const { return {a * x + c * y + e, b * x + d * y + f}; }
};

// `inner` acts first.
Transform operator*(const Transform& outer, const Transform& inner);

// The cosine and the sine, from + − × ÷ alone: libm's differ between machines in the last bit.
Point direction(double radians);

}  // namespace tycho::render
