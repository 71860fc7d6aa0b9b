#pragma once

#include <optional>

#include "conformance/modules/collide/scene.hpp"

// The queries of spec/collide.md that a move rests on. Scene leaves undecided what rounding decides; these follow the
// spec's formulas to the bit, as a judge of a move must.
namespace tycho::conformance::terrain {

using scene::Point;
using scene::Rect;
using scene::Scene;

std::optional<Rect> hits(const Scene& scene, const Rect& area);
// At the x within the way that is nearest to this one.
double height_near(const Rect& way, double x);
std::optional<double> way(const Scene& scene, double x, double y0, double y1);
// Null for none.
Value ladder_at(const Scene& scene, double x, double y0, double y1);
bool in_tiles(const Scene& scene, Point spot);
int circle_depth(const Scene& scene, Point middle, double r);
bool circle_hits(const Scene& scene, Point middle, double r);

// [arithmetic.lerp]
inline double blend(double a, double b, double t) { return a + (b - a) * t; }

}  // namespace tycho::conformance::terrain
