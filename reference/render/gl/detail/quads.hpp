#pragma once

#include "tycho/render/detail/backend.hpp"
#include "tycho/render/gl/detail/surface.hpp"

namespace tycho::render::gl {

// What light.glsl declares, but for the scene.
struct Surroundings {
  explicit Surroundings(Device& device);
  void start_ground(Device& device, Size size);
  void give(Pass& pass, Size target, Offset camera) const;

  Surface ground_color, ground_glow, ground_lift, light_cells;
  Point light_origin;
  double light_cell = 1;
};

// One upload for the queue, and one instanced draw for each run.
void draw_quads(Device& device, const Queue& queue, const Drain& drain, const Surface& color, const Surface& glow,
                const Surroundings& surroundings);

}  // namespace tycho::render::gl
