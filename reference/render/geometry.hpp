#pragma once

#include <algorithm>
#include <array>

namespace tycho::render {

struct Size {
  int w = 0, h = 0;
  bool operator==(const Size&) const = default;
};

struct Offset {
  int x = 0, y = 0;
};

// Whole pixels or texels. x1 and y1 are just outside.
struct Box {
  int x0 = 0, y0 = 0, x1 = 0, y1 = 0;
  int w() const { return x1 - x0; }
  int h() const { return y1 - y0; }
  bool empty() const { return x1 <= x0 || y1 <= y0; }
};

inline Box whole(Size size) { return {0, 0, size.w, size.h}; }

inline Box intersect(const Box& a, const Box& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

struct Point {
  double x = 0, y = 0;
  bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

struct Rect {
  double x = 0, y = 0, w = 0, h = 0;
};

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
