#pragma once

#include <array>

#include "tycho/render/geometry.hpp"
#include "tycho/render/picture.hpp"

// Which pixels a shape covers. GL's rasteriser is not asked: it may snap a corner to 1/16 px, and each driver has its
// own rule for a centre exactly on an edge. All is in the target's px, with rows from the top.
namespace tycho::render::gl {

// The points p between two parallel lines: least ≤ normal · p < most. By default, every point.
struct Slab {
  Point normal;
  double least = -1, most = 1;
};

// A quad covers the pixels of `drawn` whose centres are in both slabs.
struct Cover {
  IntBox bounds;  // Empty for a quad that covers nothing.
  Corners drawn;  // No centre that the quad covers is near its edges.
  std::array<Slab, 2> slabs;
};

// Whether its sides run along rows and columns. Such a shape needs no slabs.
bool is_upright(const Corners& shape);

// The target's pixels whose centres are in an upright rectangle.
IntBox pixels_in(Point least, Point most, Size target);

// A parallelogram is where two slabs cross. The first lies along its longer sides.
std::array<Slab, 2> slabs_of(const Corners& shape);

Cover cover_of(const Corners& shape, Size target);

}  // namespace tycho::render::gl
