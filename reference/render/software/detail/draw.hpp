#pragma once

#include "tycho/render/detail/backend.hpp"
#include "tycho/render/software/detail/sample.hpp"
#include "tycho/render/software/fast_paths.hpp"

namespace tycho::render::software {

// Of size 0 until there is a ground. Lift is the red channel.
struct GroundPlanes {
  Plane color, glow, lift;
};

inline int lift_of(Pixel pixel) { return static_cast<int>(pixel & 255); }

// All that a drain reads and writes, besides its quads.
struct Stage {
  Plane &color, &glow;
  const GroundPlanes& ground;
  const LightGrid& light;
  Drain drain;
};

void draw(const Queue& queue, const Stage& stage, FastPaths fast_paths);

// [render.gradient.circles]
Plane rasterise(const RadialPicture& radial);

}  // namespace tycho::render::software
