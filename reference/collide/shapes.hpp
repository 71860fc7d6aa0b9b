#pragma once

#include <cstdint>
#include <variant>

#include "tycho/common/geometry.hpp"

// All in world px, with y growing downward, unless they say otherwise.
namespace tycho::collide {

using tycho::Box;
using tycho::Point;

struct Ellipse {
  double x = 0, y = 0, rx = 0, ry = 0;
  bool operator==(const Ellipse&) const = default;
};

// A one-way surface from (x0, y0) to (x1, y1), with x0 ≤ x1.
struct Way {
  double x0 = 0, y0 = 0, x1 = 0, y1 = 0;
  bool operator==(const Way&) const = default;
};

// y0 is its top and y1 its foot.
struct Ladder {
  double x = 0, y0 = 0, y1 = 0;
  bool operator==(const Ladder&) const = default;
};

// A tile of a grid, or one however far outside it, with its value.
struct Square {
  std::int64_t column = 0, row = 0;
  std::int64_t value = 0;
  bool operator==(const Square&) const = default;
};

using Solid = std::variant<Box, Ellipse, Square>;

struct RayHit {
  double t;
  Point point;
  Solid solid;
  bool operator==(const RayHit&) const = default;
};

}  // namespace tycho::collide
