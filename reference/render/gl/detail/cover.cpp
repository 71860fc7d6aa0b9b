#include "tycho/render/gl/detail/cover.hpp"

#include <algorithm>
#include <cmath>

namespace tycho::render::gl {
namespace {

// In px: far more than the 1/32 by which snapping moves a corner, or than the error of a single float.
constexpr double margin = 0.25;

// Two quads work out a shared edge from different corners. Without the last bits, they get the very same numbers.
double coarse(double number) { return std::rint(number * 0x1p24) / 0x1p24; }

// [render.lockstep.edge] The normal points right, or else down, so a centre on an edge goes to the shape on that side.
Slab slab_along(Point side, const Corners& shape) {
  const double longer = std::max(std::abs(side.x), std::abs(side.y));
  Point normal{side.y / longer, -side.x / longer};
  if (coarse(normal.x) == 0 ? normal.y < 0 : normal.x < 0) normal = normal * -1;
  const auto [least, most] = std::minmax({dot(normal, shape[0]), dot(normal, shape[3])});
  return {{coarse(normal.x), coarse(normal.y)}, coarse(least), coarse(most)};
}

Corners corners_of(IntBox box) {
  const double left = box.x0, top = box.y0, right = box.x1, bottom = box.y1;
  return {Point{left, top}, {right, top}, {left, bottom}, {right, bottom}};
}

// The slab and its margins, from one side of a box to the other. For a thin quad, that is far less than the box.
Corners band_across(const Corners& box, const Slab& slab) {
  const Point normal = slab.normal;
  const auto [low, high] =
      std::minmax({dot(normal, box[0]), dot(normal, box[1]), dot(normal, box[2]), dot(normal, box[3])});
  const double least = std::clamp(slab.least, low, high) - margin, most = std::clamp(slab.most, low, high) + margin;
  const auto beside = [&](Point corner, double distance) {
    if (std::abs(normal.x) > std::abs(normal.y)) return Point{(distance - normal.y * corner.y) / normal.x, corner.y};
    return Point{corner.x, (distance - normal.x * corner.x) / normal.y};
  };
  return {beside(box[0], least), beside(box[0], most), beside(box[3], least), beside(box[3], most)};
}

}  // namespace

bool is_upright(const Corners& shape) {
  return (shape[0].y == shape[1].y && shape[0].x == shape[2].x) ||
         (shape[0].x == shape[1].x && shape[0].y == shape[2].y);
}

// [render.lockstep.edge] Each edge moves to the first pixel whose centre is at or past it.
IntBox pixels_in(Point least, Point most, Size target) {
  const auto first = [](double edge, int size) {
    return static_cast<int>(std::ceil(std::clamp(edge - 0.5, 0.0, 1.0 * size)));
  };
  return {first(least.x, target.w), first(least.y, target.h), first(most.x, target.w), first(most.y, target.h)};
}

std::array<Slab, 2> slabs_of(const Corners& shape) {
  Point longer = shape[1] - shape[0], shorter = shape[2] - shape[0];
  if (dot(longer, longer) < dot(shorter, shorter)) std::swap(longer, shorter);
  return {slab_along(longer, shape), slab_along(shorter, shape)};
}

// [render.quad.cover] An upright quad is drawn as its whole pixels. Any other is drawn too large, and the shader tests
// each centre.
Cover cover_of(const Corners& shape, Size target) {
  const auto [left, right] = std::minmax({shape[0].x, shape[1].x, shape[2].x, shape[3].x});
  const auto [top, bottom] = std::minmax({shape[0].y, shape[1].y, shape[2].y, shape[3].y});
  if (is_upright(shape)) {
    const IntBox pixels = pixels_in({left, top}, {right, bottom}, target);
    return {pixels, corners_of(pixels), {}};
  }
  const IntBox bounds = pixels_in({left - margin, top - margin}, {right + margin, bottom + margin}, target);
  const std::array<Slab, 2> slabs = slabs_of(shape);
  return {bounds, band_across(corners_of(bounds), slabs[0]), slabs};
}

}  // namespace tycho::render::gl
