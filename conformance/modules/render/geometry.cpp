#include "conformance/modules/render/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace tycho::conformance::render {
namespace {

// Snapping moves a corner by up to 1/32 px each way, which is 0.044 px along a diagonal.
constexpr double margin = 1.0 / 16;

double length(double x, double y) { return std::sqrt(x * x + y * y); }
double off_whole(double number) { return std::abs(number - std::round(number)); }

// What doubles may leave of a tie.
constexpr double rounding_error = 1e-9;

bool is_upright(const Matrix& m) { return std::abs(m.a * m.b) + std::abs(m.c * m.d) < rounding_error; }

bool corners_on_grid(const Quad& quad, int lines_a_pixel) {
  const auto [x, y, w, h] = quad.rect;
  return std::ranges::all_of(std::initializer_list<Point>{{x, y}, {x + w, y}, {x, y + h}}, [&](Point corner) {
    const Point placed = quad.transform(corner);
    return off_whole(placed.x * lines_a_pixel) + off_whole(placed.y * lines_a_pixel) < 1e-9;
  });
}

// The most px by which a side in the view differs from its count of texels.
double stretch(const Quad& quad) {
  const Matrix& m = quad.transform;
  return std::max(std::abs(quad.rect.w * length(m.a, m.b) - quad.columns),
                  std::abs(quad.rect.h * length(m.c, m.d) - quad.rows));
}

}  // namespace

Rect Rect::normalized() const { return {std::min(x, x + w), std::min(y, y + h), std::abs(w), std::abs(h)}; }

Point Matrix::operator()(Point point) const { return {a * point.x + c * point.y + e, b * point.x + d * point.y + f}; }

Matrix Matrix::operator*(const Matrix& inner) const {
  const Point origin = (*this)({inner.e, inner.f});
  return {a * inner.a + c * inner.b,
          b * inner.a + d * inner.b,
          a * inner.c + c * inner.d,
          b * inner.c + d * inner.d,
          origin.x,
          origin.y};
}

Footprint::Footprint(const Quad& quad, bool lockstep)
    : quad_(quad), corner_(quad.transform({quad.rect.x, quad.rect.y})) {
  const Matrix& m = quad.transform;
  const double area = std::abs(m.determinant()), sign = m.determinant() < 0 ? -1 : 1;
  const double unit_across = length(m.a, m.b), unit_down = length(m.c, m.d);
  across_ = {sign * m.d / unit_down, -sign * m.c / unit_down};
  down_ = {-sign * m.b / unit_across, sign * m.a / unit_across};
  extent_ = {quad.rect.w * area / unit_down, quad.rect.h * area / unit_across};
  has_area_ = extent_.x > 0 && extent_.y > 0;
  decides_ties_ = lockstep && is_upright(m) && survives_snapping(quad);
}

Box Footprint::bounds(Size target) const {
  if (!has_area_) return {};
  const auto [x, y, w, h] = quad_.rect;
  const Point b = quad_.transform({x + w, y}), c = quad_.transform({x, y + h}), d = quad_.transform({x + w, y + h});
  const auto [left, right] = std::minmax({corner_.x, b.x, c.x, d.x});
  const auto [top, bottom] = std::minmax({corner_.y, b.y, c.y, d.y});
  const auto line = [](double at, int limit) { return static_cast<int>(std::clamp<double>(at, 0, limit)); };
  return {line(left, target.w), line(top, target.h), line(right + 1, target.w), line(bottom + 1, target.h)};
}

Point Footprint::distances(double x, double y) const {
  const double dx = x - corner_.x, dy = y - corner_.y;
  return {dx * across_.x + dy * across_.y, dx * down_.x + dy * down_.y};
}

Maybe Footprint::covers(int x, int y) const {
  if (!has_area_) return {};
  const auto depth_at = [&](double offset) {
    const auto [u, v] = distances(x + offset, y + offset);
    return std::min({u, extent_.x - u, v, extent_.y - v});
  };
  const double depth = depth_at(0.5);
  if (std::abs(depth) > margin - rounding_error) return {depth > 0, depth > 0, depth > 0};
  const bool ruled = depth_at(0.5 + 100 * rounding_error) > 0;  // [render.lockstep.edge]
  return decides_ties_ ? Maybe{ruled, ruled, ruled} : Maybe{false, ruled, true};
}

Point Footprint::sample(int x, int y) const {
  const auto [u, v] = distances(x + 0.5, y + 0.5);
  return {u * quad_.columns / extent_.x, v * quad_.rows / extent_.y};
}

Point Footprint::margin_in_texels() const {
  return {(margin - rounding_error) * quad_.columns / extent_.x, (margin - rounding_error) * quad_.rows / extent_.y};
}

Point Footprint::doubt_at(Point sample) const {
  const auto doubt = [&](double at, double usual) {
    return decides_ties_ && off_whole(at) < rounding_error ? 0 : usual;
  };
  const Point usual = margin_in_texels();
  return {doubt(sample.x, usual.x), doubt(sample.y, usual.y)};
}

std::optional<std::vector<int>> covered_pixels(const Quad& quad, int w, int h) {
  const Footprint footprint(quad, false);
  const Box box = footprint.bounds({w, h});
  std::vector<int> pixels;
  for (int y = box.y0; y < box.y1; ++y) {
    for (int x = box.x0; x < box.x1; ++x) {
      const Maybe covered = footprint.covers(x, y);
      if (!covered.possibly) continue;
      const Point sample = footprint.sample(x, y), doubt = footprint.doubt_at(sample);
      if (covered.is_open() || off_whole(sample.x) < doubt.x || off_whole(sample.y) < doubt.y) return std::nullopt;
      pixels.push_back(y * w + x);
    }
  }
  return pixels;
}

Cut cut_to(Size size, Rect source, Rect to) {
  const double x0 = std::max(source.x, 0.0), x1 = std::clamp<double>(size.w, x0, std::max(x0, source.x + source.w));
  const double y0 = std::max(source.y, 0.0), y1 = std::clamp<double>(size.h, y0, std::max(y0, source.y + source.h));
  const double across = to.w / source.w, down = to.h / source.h;
  const Rect shown{to.x + (x0 - source.x) * across, to.y + (y0 - source.y) * down, (x1 - x0) * across,
                   (y1 - y0) * down};
  return {{{}, shown, x1 - x0, y1 - y0}, {x0, y0}};
}

bool survives_snapping(const Quad& quad) { return corners_on_grid(quad, 16); }

bool is_scaled(const Quad& quad) { return stretch(quad) > 0.001; }

bool smoothing_is_open(const Quad& quad) {
  if (stretch(quad) > 1e-9) return stretch(quad) < 1.0 / 8;
  const bool resized = quad.rect.w != quad.columns || quad.rect.h != quad.rows;
  const bool samples_centres = quad.transform.a * quad.transform.b == 0 && quad.transform.c * quad.transform.d == 0;
  return resized && !(samples_centres && corners_on_grid(quad, 1));
}

}  // namespace tycho::conformance::render
