#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "conformance/modules/collide/generators.hpp"
#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/property.hpp"

// A ray's hit lies on what it names, and nothing lies before it. The oracle solves for no t: it takes the answer's t,
// and asks by separating axes and nearest points whether a piece of the ray meets a solid.
namespace tycho::conformance {
namespace {

using scene::Oval;
using scene::Point;
using scene::Rect;
using scene::Scene;
using scene::TileLayer;

// In px. A near tangent's t has the square root of a rounding error, about 1e-8, in a scene some tens of px across.
constexpr double slack = 1e-5;

struct Segment {
  Point from, to;
  Point at(double t) const { return {std::lerp(from.x, to.x, t), std::lerp(from.y, to.y, t)}; }
  Rect bounds() const {
    return {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x), std::max(from.y, to.y)};
  }
};

// Does it meet the solid grown by `margin` all round?
bool meets(const Segment& line, const Rect& solid, double margin) {
  const Rect grown{solid.x0 - margin, solid.y0 - margin, solid.x1 + margin, solid.y1 + margin};
  if (grown.x0 > grown.x1 || grown.y0 > grown.y1 || !interiors_meet(line.bounds(), grown)) return false;
  std::vector<double> sides;
  for (const double x : {grown.x0, grown.x1}) {
    for (const double y : {grown.y0, grown.y1}) {
      sides.push_back((line.to.x - line.from.x) * (y - line.from.y) - (line.to.y - line.from.y) * (x - line.from.x));
    }
  }
  return std::ranges::min(sides) <= 0 && std::ranges::max(sides) >= 0;
}

bool meets(const Segment& line, const Oval& solid, double margin) {
  const auto scaled = [&](Point spot) {
    return Point{(spot.x - solid.x) / (solid.rx + margin), (spot.y - solid.y) / (solid.ry + margin)};
  };
  const Segment unit{scaled(line.from), scaled(line.to)};
  const double dx = unit.to.x - unit.from.x, dy = unit.to.y - unit.from.y, square = dx * dx + dy * dy;
  const Point nearest =
      unit.at(square == 0 ? 0 : std::clamp(-(unit.from.x * dx + unit.from.y * dy) / square, 0.0, 1.0));
  return std::hypot(nearest.x, nearest.y) < 1;
}

std::vector<Rect> boxes_and_sides(const Scene& scene) {
  std::vector<Rect> boxes = scene.boxes;
  if (scene.sides) {
    const auto [left, right] = *scene.sides;
    boxes.push_back({left - 1e9, -1e9, left, 1e9});
    boxes.push_back({right, -1e9, right + 1e9, 1e9});
  }
  return boxes;
}

bool lies_on_named_solid(const Scene& scene, const Value& hit, Point spot) {
  const Segment dot{spot, spot};
  for (const Rect& box : boxes_and_sides(scene)) {
    if (hit["box"] == rect_value(box) && meets(dot, box, slack)) return true;
  }
  for (const Oval& oval : scene.ovals) {
    const Value named = object({{"x", oval.x}, {"y", oval.y}, {"rx", oval.rx}, {"ry", oval.ry}});
    if (hit["ellipse"] == named && meets(dot, oval, slack)) return true;
  }
  if (!hit.has("tile")) return false;
  const int column = hit["tile"].integer("x"), row = hit["tile"].integer("y");
  return std::ranges::any_of(scene.layers, [&](const TileLayer& layer) {
    const double size = layer.size();
    return layer.value(column, row) == hit["tile"].number("v") &&
           meets(dot, Rect{column * size, row * size, (column + 1.0) * size, (row + 1.0) * size}, slack) &&
           (layer.is_smooth() ? layer.holds(spot) != false : layer.is_solid(column, row));
  });
}

// Smooth tiles are met only at the ray's own points. A length within rounding of a whole count of steps is let go.
std::optional<double> first_smooth_point(const Scene& scene, const Segment& ray, double step) {
  const double dx = ray.to.x - ray.from.x, dy = ray.to.y - ray.from.y, steps = std::hypot(dx, dy) / step;
  if (dx != 0 && dy != 0 && std::abs(steps - std::round(steps)) < slack) return std::nullopt;
  const double parts = std::max(std::ceil(steps), 1.0);
  scene::require_searchable(parts);
  for (double k = 0; k <= parts; ++k) {
    const Point spot{ray.from.x + dx * (k / parts), ray.from.y + dy * (k / parts)};
    for (const TileLayer& layer : scene.layers) {
      if (layer.is_smooth() && layer.holds(spot) == true) return k / parts;
    }
  }
  return std::nullopt;
}

// `hit_t` is nothing for a miss.
void require_clear_before(Trial& trial, std::size_t step, const Scene& scene, const Segment& ray,
                          std::optional<double> hit_t) {
  const auto fail = [&](const char* rule, const std::string& solid) {
    trial.fail(step, rule,
               hit_t ? fmt::format("the ray meets {} before its hit at t = {}", solid, *hit_t)
                     : fmt::format("the ray meets {}, but the answer is null", solid));
  };
  if (hit_t == 0) return;
  const Segment before{ray.from, ray.at(hit_t.value_or(1))};
  for (const Rect& box : boxes_and_sides(scene)) {
    if (meets(before, box, -slack)) fail("collide.ray.box", "the box " + to_json(rect_value(box)));
  }
  for (const Oval& oval : scene.ovals) {
    if (meets(before, oval, -slack))
      fail("collide.ray.ellipse", fmt::format("the ellipse at ({}, {})", oval.x, oval.y));
  }
  for (const TileLayer& layer : scene.layers) {
    if (layer.is_smooth()) continue;
    for (const Rect& square : layer.squares_near(before.bounds())) {
      if (meets(before, square, -slack)) fail("collide.ray.square", "the tile " + to_json(rect_value(square)));
    }
  }
  const std::optional<double> felt = first_smooth_point(scene, ray, trial.args(step).number(4, 1));
  if (felt && (!hit_t || *felt < *hit_t)) fail("collide.ray.smooth", fmt::format("smooth tiles at t = {}", *felt));
}

void check_ray(Trial& trial, std::size_t step) {
  const Scene scene(trial.test, step);
  const Value &args = trial.args(step), &hit = trial.result(step);
  const Segment ray{{args.number(0), args.number(1)}, {args.number(2), args.number(3)}};
  if (hit.is_null()) {
    trial.reached("misses");
    return require_clear_before(trial, step, scene, ray, std::nullopt);
  }

  const double t = hit.number("t");
  const Point spot{hit.number("x"), hit.number("y")};
  if (t < 0 || t > 1 || std::hypot(spot.x - ray.at(t).x, spot.y - ray.at(t).y) > slack) {
    trial.fail(step, "collide.ray.first", "the hit is not at a t in 0…1 along the ray: " + to_json(hit));
  }
  if (!lies_on_named_solid(scene, hit, spot)) {
    trial.fail(step, "collide.ray.first",
               "the hit does not lie on a solid of the space that it names: " + to_json(hit));
  }
  require_clear_before(trial, step, scene, ray, t);
  trial.reached("starts inside", t == 0);
  for (const std::string kind : {"box", "ellipse", "tile"}) trial.reached("enters: " + kind, t > 0 && hit.has(kind));
}

}  // namespace

Property collide_ray_property() {
  return {.id = "collide/ray-hit-is-first",
          .rules = {"collide.ray.first", "collide.ray.box", "collide.ray.sides", "collide.ray.ellipse",
                    "collide.ray.square", "collide.ray.smooth"},
          .generate =
              [](Draw& draw, Case& test) {
                SpaceDraw space(draw, SpaceDraw::Numbers::any);
                test.given.set("space", space.space(1, 6));
                draw.repeat(1, 16, [&] { space.add_query(test, "ray"); });
              },
          .oracle =
              [](Trial& trial) {
                for (std::size_t step = 0; step < trial.size(); ++step) check_ray(trial, step);
              },
          .branches = {"misses", "starts inside", "enters: box", "enters: ellipse", "enters: tile"},
          .runs = 500};
}

}  // namespace tycho::conformance
