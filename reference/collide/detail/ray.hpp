#pragma once

#include <cstdint>
#include <optional>

#include "tycho/collide/shapes.hpp"
#include "tycho/collide/tiles.hpp"

// Where a ray first meets one solid (spec/collide.md). Space::ray asks them all.
namespace tycho::collide {

// Limits, on how far a ray goes through one source of tiles without a hit.
inline constexpr std::int64_t max_ray_tiles = 1 << 22;
inline constexpr std::int64_t max_ray_points = 1 << 24;

// The points from `from`, at t = 0, to `to`, at t = 1. The two may be equal.
struct Ray {
  Point from, to;

  double dx() const { return to.x - from.x; }
  double dy() const { return to.y - from.y; }
  Point at(double t) const { return {from.x + dx() * t, from.y + dy() * t}; }
};

std::optional<RayHit> cast(const Ray& ray, const Box& box);
std::optional<RayHit> cast(const Ray& ray, const Ellipse& ellipse);
// `step` is for smooth tiles, and must be over 0.
std::optional<RayHit> cast(const Ray& ray, const Tiles& tiles, double step);

}  // namespace tycho::collide
