#include "conformance/modules/move/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "conformance/modules/collide/noise_table.hpp"
#include "tycho/protocol/mix.hpp"

namespace tycho::conformance::terrain {
namespace {

using scene::TileLayer;

// NaN counts as far to the left.
int index_of(double whole) { return static_cast<int>(std::max(-2e9, std::min(whole, 2e9))); }

std::optional<Rect> first_square(const TileLayer& layer, const Rect& area) {
  const double size = layer.size();
  int left = index_of(std::floor(area.x0 / size)), right = index_of(std::ceil(area.x1 / size));
  int top = index_of(std::floor(area.y0 / size)), bottom = index_of(std::ceil(area.y1 / size));
  // A solid outside ends the search at once, and an open one needs none.
  if (!layer.is_solid(-1, -1)) {
    left = std::max(left, 0);
    top = std::max(top, 0);
    right = std::min(right, layer.given()["grid"].integer("w"));
    bottom = std::min(bottom, layer.given()["grid"].integer("h"));
  }
  for (int row = top; row < bottom && left < right; ++row) {
    for (int column = left; column < right; ++column) {
      if (layer.is_solid(column, row)) return Rect{column * size, row * size, column * size + size, row * size + size};
    }
  }
  return std::nullopt;
}

// Between the samples at the four whole points round (x, y).
template <typename Sample>
double bilinear(double x, double y, Sample sample) {
  const int i = index_of(std::floor(x)), j = index_of(std::floor(y));
  const double u = x - std::floor(x), v = y - std::floor(y);
  return blend(blend(sample(i, j), sample(i + 1, j), u), blend(sample(i, j + 1), sample(i + 1, j + 1), u), v);
}

bool in_smooth(const TileLayer& layer, Point spot) {
  const Value& smooth = layer.given()["smooth"];
  const double x = spot.x / layer.size() - 0.5, y = spot.y / layer.size() - 0.5;
  const int i = index_of(std::floor(x)), j = index_of(std::floor(y));
  const bool solid[2][2] = {{layer.is_solid(i, j), layer.is_solid(i, j + 1)},
                            {layer.is_solid(i + 1, j), layer.is_solid(i + 1, j + 1)}};
  const bool diagonals_agree = solid[0][0] == solid[1][1] && solid[0][1] == solid[1][0];
  if (diagonals_agree && solid[0][0] == solid[0][1]) return solid[0][0];
  double level = bilinear(x, y, [&](int column, int row) { return solid[column - i][row - j]; });
  if (diagonals_agree) level *= smooth.number("pinch", 0.55);
  if (smooth.has("noiseTable")) {
    level += smooth.number("amp", 0) * scene::tabled_noise(smooth["noiseTable"], spot.x, spot.y);
  } else if (smooth.has("noise")) {
    const double scale = smooth["noise"].number("scale");
    level += smooth.number("amp", 0) * bilinear(spot.x / scale, spot.y / scale, [&](int column, int row) {
               return protocol::mix(smooth["noise"].whole("seed"), 0, column, row) % 65536 / 32767.5 - 1;
             });
  }
  return level > 0.5;
}

}  // namespace

std::optional<Rect> hits(const Scene& scene, const Rect& area) {
  for (const Rect& box : scene.boxes) {
    if (interiors_meet(area, box)) return box;
  }
  for (const TileLayer& layer : scene.layers) {
    if (layer.is_smooth()) continue;
    if (const std::optional<Rect> square = first_square(layer, area)) return square;
  }
  if (!scene.sides) return std::nullopt;
  const auto [left, right] = *scene.sides;
  if (area.x0 < left) return Rect{left - 100, -1e4, left, 1e4};
  if (area.x1 > right) return Rect{right, -1e4, right + 100, 1e4};
  return std::nullopt;
}

double height_near(const Rect& way, double x) {
  return blend(way.y0, way.y1, (std::max(way.x0, std::min(x, way.x1)) - way.x0) / std::max(1.0, way.x1 - way.x0));
}

std::optional<double> way(const Scene& scene, double x, double y0, double y1) {
  std::optional<double> found;
  for (const Rect& each : scene.ways) {
    const double height = height_near(each, x);
    if (each.x0 <= x && x <= each.x1 && height >= y0 && height <= found.value_or(y1)) found = height;
  }
  return found;
}

Value ladder_at(const Scene& scene, double x, double y0, double y1) {
  for (const auto& [ladder, reach] : scene.ladders) {
    if (std::abs(x - ladder.number("x")) < reach && y1 > ladder.number("y0") && y0 < ladder.number("y1")) return ladder;
  }
  return {};
}

bool in_tiles(const Scene& scene, Point spot) {
  return std::ranges::any_of(scene.layers, [&](const TileLayer& layer) {
    if (layer.is_smooth()) return in_smooth(layer, spot);
    return layer.is_solid(index_of(std::floor(spot.x / layer.size())), index_of(std::floor(spot.y / layer.size())));
  });
}

int circle_depth(const Scene& scene, Point middle, double r) {
  int depth = 2 * in_tiles(scene, middle);
  for (const Point spot : scene::rim_of(middle, r)) depth += in_tiles(scene, spot);
  return depth;
}

bool circle_hits(const Scene& scene, Point middle, double r) {
  const auto square_sum = [](double p, double q) { return p * p + q * q; };
  const auto touches_box = [&](const Rect& box) {
    return square_sum(std::max({box.x0 - middle.x, middle.x - box.x1, 0.0}),
                      std::max({box.y0 - middle.y, middle.y - box.y1, 0.0})) < r * r;
  };
  const auto touches_oval = [&](const scene::Oval& oval) {
    return square_sum((middle.x - oval.x) / (oval.rx + r), (middle.y - oval.y) / (oval.ry + r)) < 1;
  };
  const auto is_in_tiles = [&](Point spot) { return in_tiles(scene, spot); };
  return (scene.sides && (middle.x - r < (*scene.sides)[0] || middle.x + r > (*scene.sides)[1])) ||
         std::ranges::any_of(scene.boxes, touches_box) || std::ranges::any_of(scene.ovals, touches_oval) ||
         is_in_tiles(middle) || std::ranges::any_of(scene::rim_of(middle, r), is_in_tiles);
}

}  // namespace tycho::conformance::terrain
