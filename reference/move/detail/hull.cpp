#include "tycho/move/detail/hull.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace tycho::move {
namespace {

using collide::Box;
using collide::Point;

// [move.platform.blocked]
Box box_at(const Hull& hull, Point place) {
  return {place.x - hull.w / 2 + hair, place.y - hull.h + hair, place.x + hull.w / 2 - hair, place.y - hair};
}

bool strictly_between(double value, double a, double b) { return std::min(a, b) < value && value < std::max(a, b); }

}  // namespace

std::optional<Box> Hull::blocked(Point place) const { return space.hits(box_at(*this, place)); }

std::optional<Box> Hull::swept(Point from, Point to) const {
  const Box a = box_at(*this, from), b = box_at(*this, to);
  return space.hits({std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)});
}

bool Hull::passes(Point from, Point to) const {
  const Box a = box_at(*this, from), b = box_at(*this, to);
  const bool apart = a.x1 <= b.x0 || b.x1 <= a.x0 || a.y1 <= b.y0 || b.y1 <= a.y0;
  return apart && swept(from, to);
}

// [move.across.wall] [move.vertical.ceiling] [move.vertical.floor]
Point Hull::stopped_by(const Box& solid, Point place, Heading heading) const {
  if (heading == Heading::left) return {solid.x1 + w / 2 + hair, place.y};
  if (heading == Heading::right) return {solid.x0 - w / 2 - hair, place.y};
  return {place.x, heading == Heading::up ? solid.y1 + h + hair : solid.y0};
}

// [move.mend.stop]
Point Hull::first_stop(Point from, Point to, Heading heading) const {
  for (int tried = 0; tried < max_places_tried; ++tried) {
    const std::optional<Box> solid = swept(from, to);
    if (!solid) return to;
    const Point stop = stopped_by(*solid, to, heading);
    if (!strictly_between(stop.x, from.x, to.x) && !strictly_between(stop.y, from.y, to.y)) break;
    to = stop;
  }
  return from;
}

// [move.mend.way-out] Any free place lies beyond some face of the solid that blocks a nearer one, so going outward from
// face to face, the nearest first, misses none.
std::optional<Point> Hull::escape_point(Point start) const {
  std::set<std::tuple<double, double, double, double>> waiting;
  const auto add = [&](double x, double y) {
    const double dx = x - start.x, dy = y - start.y;
    waiting.emplace(dx * dx + dy * dy, std::abs(dy), y, x);
  };
  add(start.x, start.y);
  for (int tried = 0; tried < max_places_tried && !waiting.empty(); ++tried) {
    const auto [distance, rise, y, x] = waiting.extract(waiting.begin()).value();
    const std::optional<Box> solid = blocked({x, y});
    if (!solid) return Point{x, y};
    const double left = solid->x0 - w / 2, right = solid->x1 + w / 2, over = solid->y0, under = solid->y1 + h;
    if (left < x && x <= start.x) add(left, y);
    if (right > x && x >= start.x) add(right, y);
    if (over < y && y <= start.y) add(x, over);
    if (under > y && y >= start.y) add(x, under);
  }
  return std::nullopt;
}

}  // namespace tycho::move
