#pragma once

#include <vector>

#include "tycho/render/passes.hpp"
#include "tycho/render/software/plane.hpp"

namespace tycho::render::software {

// One pass of the grid bloom, as it was last made.
struct BloomTable {
  BloomPass pass;
  Point corner;  // In the view.
  Plane means;
};

BloomTable make_bloom_table(const Plane& glow, BloomPass pass, Point camera);

// Each fills the whole canvas.
void finish_with_bloom(const Plane& lit, const std::vector<BloomTable>& tables, Plane& canvas);
void finish_with_blur(const Plane& lit, const Plane& glow, const Blur& blur, Plane& canvas);

}  // namespace tycho::render::software
