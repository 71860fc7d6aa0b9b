#include "conformance/modules/render/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace tycho::conformance::render {
namespace {

// Snapping moves a corner by up to 1/32 px each way, which is 0.044 px along a diagonal.
constexpr double margin = 1.0 / 16;

double length(double x, double y) { return std::sqrt(x * x + y * y); }
double off_whole(double number) { return std::abs(number - std::round(number)); }

// One axis of a quad, measured in px at right angles to the edges that cross it.
struct Span {
  double size, parts;
  double depth(double at) const { return std::min(at, size - at); }
  bool near_border(double at) const { return parts > 0 && off_whole(at * parts / size) * size / parts < margin; }
};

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

std::optional<std::vector<int>> covered_pixels(const Quad& quad, int w, int h) {
  const Matrix& m = quad.transform;
  const double area = std::abs(m.determinant()), sign = m.determinant() < 0 ? -1 : 1;
  std::vector<int> pixels;
  if (area * quad.rect.w * quad.rect.h == 0) return pixels;
  const double unit_across = length(m.a, m.b), unit_down = length(m.c, m.d);
  const Span across{quad.rect.w * area / unit_down, quad.columns}, down{quad.rect.h * area / unit_across, quad.rows};
  const Point corner = m({quad.rect.x, quad.rect.y});
  for (int y = 0; y < h; ++y) {
    for (int x = 0; x < w; ++x) {
      const double dx = x + 0.5 - corner.x, dy = y + 0.5 - corner.y;
      const double u = sign * (dx * m.d - dy * m.c) / unit_down, v = sign * (dy * m.a - dx * m.b) / unit_across;
      const double depth = std::min(across.depth(u), down.depth(v));
      if (depth <= -margin) continue;
      if (depth < margin || across.near_border(u) || down.near_border(v)) return std::nullopt;
      pixels.push_back(y * w + x);
    }
  }
  return pixels;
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
