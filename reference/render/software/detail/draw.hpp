#pragma once

#include "tycho/render/detail/backend.hpp"
#include "tycho/render/software/detail/blend.hpp"
#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {

// Of size 0 until there is a ground. Lift is the red channel.
struct GroundPlanes {
  Plane color, glow, lift;
};

// All that a drain reads and writes, besides its quads.
struct Stage {
  Plane &color, &glow;
  const GroundPlanes& ground;
  const LightGrid& light;
  Drain drain;
  Instructions instructions;
};

void draw(const Queue& queue, const Stage& stage);

// [render.gradient.circles]
Plane rasterise(const RadialPicture& radial);

}  // namespace tycho::render::software
