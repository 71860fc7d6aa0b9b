#include "tycho/collide/space.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "tycho/collide/detail/ray.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::collide {
namespace {

// [collide.circle.rim] The cosines and sines of k·π/4, with the errors that come of rounding π.
constexpr std::array<Point, 8> rim{{{1, 0},
                                    {0.7071067811865476, 0.7071067811865475},
                                    {6.123233995736766e-17, 1},
                                    {-0.7071067811865475, 0.7071067811865476},
                                    {-1, 1.2246467991473532e-16},
                                    {-0.7071067811865477, -0.7071067811865475},
                                    {-1.8369701987210297e-16, -1},
                                    {0.7071067811865474, -0.7071067811865477}}};

Point rim_point(Point centre, double r, Point direction) {
  return {centre.x + direction.x * r, centre.y + direction.y * r};
}

void require_radius(double r) {
  if (r < 0) throw Refusal("a radius must be 0 or more, not " + std::to_string(r));
}

// [collide.hits.box]
bool overlaps(const Box& area, const Box& box) {
  return area.x1 > box.x0 && area.x0 < box.x1 && area.y1 > box.y0 && area.y0 < box.y1;
}

// [collide.point.box]
bool holds(const Box& box, Point point) {
  return box.x0 <= point.x && point.x < box.x1 && box.y0 <= point.y && point.y < box.y1;
}

// [collide.circle.box]
bool touches(const Box& box, Point centre, double r) {
  const double p = centre.x - std::max(box.x0, std::min(centre.x, box.x1));
  const double q = centre.y - std::max(box.y0, std::min(centre.y, box.y1));
  return p * p + q * q < r * r;
}

}  // namespace

// [collide.way.height]
double height_of(const Way& way, double x) {
  return way.y0 + (way.y1 - way.y0) * ((x - way.x0) / std::max(1.0, way.x1 - way.x0));
}

Space& Space::boxes(Live<Box> list) {
  boxes_.emplace_back(std::in_place_type<Live<Box>>, std::move(list));
  return *this;
}

// [collide.space.bounds]
Space& Space::bounds(double left, double right) {
  sides_ = Sides{left, right};
  return *this;
}

Space& Space::tiles(const Tiles& source) {
  tiles_.emplace_back(*source.grid_, source.layer_, source.options_);
  return *this;
}

Space& Space::ellipses(Live<Ellipse> list) {
  ellipses_.push_back(std::move(list));
  return *this;
}

Space& Space::ways(Live<Way> list) {
  ways_.push_back(std::move(list));
  return *this;
}

Space& Space::ladders(Live<Ladder> list, double reach) {
  ladders_.push_back({std::move(list), reach});
  return *this;
}

void Space::clear() {
  boxes_.clear();
  sides_.reset();
  tiles_.clear();
  ellipses_.clear();
  ways_.clear();
  ladders_.clear();
}

// [collide.space.order]
template <typename Test>
std::optional<Box> Space::first_box(const Test& test) const {
  for (const auto& source : boxes_) {
    if (const auto* list = std::get_if<Live<Box>>(&source)) {
      for (const Box& box : list->items()) {
        if (test(box)) return box;
      }
    } else if (const auto box = std::get<Picked>(source)(std::cref(test))) {
      return box;
    }
  }
  return std::nullopt;
}

// [collide.point.ellipse] [collide.circle.ellipse] A point is a circle of radius 0.
bool Space::touches_ellipse(Point centre, double r) const {
  for (const Live<Ellipse>& list : ellipses_) {
    for (const Ellipse& ellipse : list.items()) {
      const double p = (centre.x - ellipse.x) / (ellipse.rx + r);
      const double q = (centre.y - ellipse.y) / (ellipse.ry + r);
      if (p * p + q * q < 1) return true;
    }
  }
  return false;
}

// [collide.point.sides] [collide.circle.sides]
bool Space::past_sides(Point centre, double r) const {
  return sides_ && (centre.x - r < sides_->left || centre.x + r > sides_->right);
}

// [collide.hits.order] [collide.space.kinds]
std::optional<Box> Space::hits(const Box& area) const {
  if (const auto box = first_box([&](const Box& candidate) { return overlaps(area, candidate); })) return box;
  for (const Tiles& source : tiles_) {
    if (source.is_smooth()) continue;
    if (const auto square = source.box(area)) return square;
  }
  if (!sides_) return std::nullopt;

  // [collide.hits.sides]
  constexpr double thickness = 100, far = 10000;
  if (area.x0 < sides_->left) return Box{sides_->left - thickness, -far, sides_->left, far};
  if (area.x1 > sides_->right) return Box{sides_->right, -far, sides_->right + thickness, far};
  return std::nullopt;
}

// [collide.point.tiles]
bool Space::in_tiles(Point point) const {
  return std::ranges::any_of(tiles_, [&](const Tiles& source) { return source.at(point); });
}

bool Space::solid_at(Point point) const {
  return in_tiles(point) || first_box([&](const Box& box) { return holds(box, point); }) || touches_ellipse(point, 0) ||
         past_sides(point, 0);
}

// [collide.circle.tiles]
bool Space::circle_hits(Point centre, double r) const {
  require_radius(r);
  return in_tiles(centre) ||
         std::ranges::any_of(rim, [&](Point direction) { return in_tiles(rim_point(centre, r, direction)); }) ||
         first_box([&](const Box& box) { return touches(box, centre, r); }) || touches_ellipse(centre, r) ||
         past_sides(centre, r);
}

// [collide.circle.depth]
int Space::circle_depth(Point centre, double r) const {
  require_radius(r);
  int depth = in_tiles(centre) ? 2 : 0;
  for (const Point direction : rim) depth += in_tiles(rim_point(centre, r, direction));
  return depth;
}

// [collide.way.highest]
std::optional<double> Space::way(double x, double y0, double y1) const {
  std::optional<double> highest;
  for (const Live<Way>& list : ways_) {
    for (const Way& candidate : list.items()) {
      if (x < candidate.x0 || x > candidate.x1) continue;
      const double y = height_of(candidate, x);
      if (y0 <= y && y <= y1) highest = std::min(y, highest.value_or(y));
    }
  }
  return highest;
}

std::vector<Way> Space::slopes_between(double a, double b) const {
  std::vector<Way> found;
  for (const Live<Way>& list : ways_) {
    for (const Way& way : list.items()) {
      if (way.x0 <= std::max(a, b) && way.x1 >= std::min(a, b) && way.y0 != way.y1) found.push_back(way);
    }
  }
  return found;
}

// [collide.ladder.reach] [collide.ladder.first]
std::optional<Ladder> Space::ladder_at(double x, double y0, double y1) const {
  for (const auto& [list, reach] : ladders_) {
    for (const Ladder& ladder : list.items()) {
      if (std::abs(x - ladder.x) < reach && y1 > ladder.y0 && y0 < ladder.y1) return ladder;
    }
  }
  return std::nullopt;
}

// [collide.ray.first] [collide.ray.ties] Of equal offers, the one made first stays.
std::optional<RayHit> Space::ray(Point from, Point to, double step) const {
  if (!(step > 0)) throw Refusal("a ray's step must be over 0, not " + std::to_string(step));
  const Ray line{from, to};
  std::optional<RayHit> first;
  const auto offer = [&](const std::optional<RayHit>& hit) {
    if (hit && (!first || hit->t < first->t)) first = hit;
  };

  first_box([&](const Box& box) {
    offer(cast(line, box));
    return false;  // A later box may be nearer.
  });
  if (sides_) {
    // [collide.ray.sides]
    constexpr double far = 1e9;
    offer(cast(line, Box{sides_->left - far, -far, sides_->left, far}));
    offer(cast(line, Box{sides_->right, -far, sides_->right + far, far}));
  }
  for (const Live<Ellipse>& list : ellipses_) {
    for (const Ellipse& ellipse : list.items()) offer(cast(line, ellipse));
  }
  for (const Tiles& source : tiles_) offer(cast(line, source, step));
  return first;
}

}  // namespace tycho::collide
