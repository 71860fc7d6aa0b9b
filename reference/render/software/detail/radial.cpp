#include <cmath>
#include <optional>

#include "tycho/render/software/detail/draw.hpp"

namespace tycho::render::software {
namespace {

// The point is on circle t where |point − C0 − t·(C1 − C0)|² = (r0 + t·(r1 − r0))², that is a·t² − 2·b·t + c = 0.
std::optional<double> offset_at(const RadialPicture& radial, Point point) {
  const Point drift = radial.to.centre - radial.from.centre, reach = point - radial.from.centre;
  const double radius = radial.from.radius, growth = radial.to.radius - radius;
  const double a = dot(drift, drift) - growth * growth;
  const double b = dot(reach, drift) + radius * growth;
  const double c = dot(reach, reach) - radius * radius;
  const double discriminant = b * b - a * c;
  if (discriminant < 0) return {};

  // The roots are q/a and c/q. Neither form cancels, and the second is the only root when a is 0.
  const double q = b + std::copysign(std::sqrt(discriminant), b);
  std::optional<double> largest;
  for (const auto& [over, under] : {std::pair{q, a}, std::pair{c, q}}) {
    if (under == 0) continue;
    const double t = over / under;
    // At a cone's very tip the radius is 0, less a rounding error.
    if (radius + t * growth >= -1e-9 && (!largest || t > *largest)) largest = t;
  }
  return largest;
}

}  // namespace

Plane rasterise(const RadialPicture& radial) {
  Plane plane(radial.size);
  for (int y = 0; y < radial.size.h; ++y) {
    for (int x = 0; x < radial.size.w; ++x) {
      const Point centre{(x + 0.5) * radial.extent.x / radial.size.w, (y + 0.5) * radial.extent.y / radial.size.h};
      const std::optional<double> offset = offset_at(radial, centre);
      if (!offset) continue;
      const Color color = radial.stops.at(*offset);
      const auto tone = [&](double channel) { return static_cast<float>(channel * color.a * 255); };
      plane.row(y)[x] = store({tone(color.r), tone(color.g), tone(color.b), tone(1)});
    }
  }
  return plane;
}

}  // namespace tycho::render::software
