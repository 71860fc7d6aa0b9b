#include "tycho/collide/detail/ray.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "tycho/common/arithmetic.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::collide {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

RayHit hit_at(const Ray& ray, double t, const Solid& solid) { return {t, ray.at(t), solid}; }

// Values of t, both ends included. Empty when first > last.
struct Times {
  double first, last;
};

// When one coordinate of the ray is between two faces.
Times times_between(double low, double high, double start, double move) {
  // [collide.ray.box-along]
  if (move == 0) return low <= start && start < high ? Times{-never, never} : Times{never, -never};
  const double at_low = (low - start) / move, at_high = (high - start) / move;
  return {std::min(at_low, at_high), std::max(at_low, at_high)};
}

// [collide.ray.square-crossings] The ray's way through the columns, or through the rows.
class Crossings {
 public:
  Crossings(std::int64_t index, double start, double move, double size) : index_(index), forward_(move > 0) {
    if (move == 0) return;
    next_ = ((forward_ ? index + 1 : index) * size - start) / move;
    gap_ = std::abs(size / move);
  }

  std::int64_t index() const { return index_; }
  double next() const { return next_; }
  void cross() {
    index_ += forward_ ? 1 : -1;
    next_ += gap_;
  }

 private:
  std::int64_t index_;
  bool forward_;
  double next_ = never, gap_ = never;
};

// [collide.ray.square]
std::optional<RayHit> cast_square(const Ray& ray, const Tiles& tiles) {
  Square tile = tiles.tile_at(ray.from);
  const Square last = tiles.tile_at(ray.to);
  Crossings columns(tile.column, ray.from.x, ray.dx(), tiles.size());
  Crossings rows(tile.row, ray.from.y, ray.dy(), tiles.size());
  double t = 0;
  for (std::int64_t visited = 0; visited < max_ray_tiles; ++visited) {
    if (tiles.is_solid(tile)) return hit_at(ray, t, tile);
    if (tile == last) return std::nullopt;
    Crossings& earlier = columns.next() < rows.next() ? columns : rows;  // [collide.ray.square-corner]
    t = earlier.next();
    if (t > 1) return std::nullopt;
    earlier.cross();
    tile = tiles.tile(columns.index(), rows.index());
  }
  throw Refusal("the ray is past the limit of " + std::to_string(max_ray_tiles) + " open tiles");
}

// [collide.ray.smooth]
std::optional<RayHit> cast_smooth(const Ray& ray, const Tiles& tiles, double step) {
  const double parts = std::max(1.0, std::ceil(arithmetic::len(ray.dx(), ray.dy()) / step));
  for (std::int64_t k = 0; k < max_ray_points; ++k) {
    if (k > parts) return std::nullopt;
    const double t = k / parts;
    if (tiles.at(ray.at(t))) return hit_at(ray, t, tiles.tile_at(ray.at(t)));
  }
  throw Refusal("the ray is past the limit of " + std::to_string(max_ray_points) + " steps: use a longer step");
}

}  // namespace

// [collide.ray.box]
std::optional<RayHit> cast(const Ray& ray, const Box& box) {
  const Times x = times_between(box.x0, box.x1, ray.from.x, ray.dx());
  const Times y = times_between(box.y0, box.y1, ray.from.y, ray.dy());
  const double t = std::max({0.0, x.first, y.first});
  if (t > std::min({1.0, x.last, y.last})) return std::nullopt;
  return hit_at(ray, t, box);
}

// [collide.ray.ellipse]
std::optional<RayHit> cast(const Ray& ray, const Ellipse& ellipse) {
  const Point s{(ray.from.x - ellipse.x) / ellipse.rx, (ray.from.y - ellipse.y) / ellipse.ry};
  const Point d{ray.dx() / ellipse.rx, ray.dy() / ellipse.ry};
  const double alpha = d.x * d.x + d.y * d.y;
  const double beta = 2 * (s.x * d.x + s.y * d.y);
  const double gamma = s.x * s.x + s.y * s.y - 1;
  if (gamma < 0) return hit_at(ray, 0, ellipse);

  const double discriminant = beta * beta - 4 * alpha * gamma;
  if (alpha == 0 || discriminant < 0) return std::nullopt;
  const double t = (-beta - std::sqrt(discriminant)) / (2 * alpha);
  if (t >= 0 && t <= 1) return hit_at(ray, t, ellipse);
  return std::nullopt;
}

std::optional<RayHit> cast(const Ray& ray, const Tiles& tiles, double step) {
  return tiles.is_smooth() ? cast_smooth(ray, tiles, step) : cast_square(ray, tiles);
}

}  // namespace tycho::collide
