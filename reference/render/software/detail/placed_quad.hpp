#pragma once

#include <span>

#include "tycho/render/software/detail/cover.hpp"

namespace tycho::render::software {

// A quad in its layer's px, with its run's mode and clip.
struct PlacedQuad {
  const Quad& quad;
  const Plane* texture;  // Null for a flat quad.
  Mode mode;
  Corners shape;
  IntBox bounds;  // The pixels that it may cover, inside the upright clip.
  std::span<const Outline> oblique_clips;

  Tones gain() const { return {quad.gain[0], quad.gain[1], quad.gain[2], quad.gain[3]}; }
  // [render.lockstep.feet]
  bool can_hide() const { return quad.feet == feet_flat || quad.feet >= 0; }
  // [render.occlude.hidden] For a quad that can hide, at a pixel of row `y`.
  bool is_hidden(int y, int lift) const {
    return lift > 0 && (quad.feet == feet_flat || y + lift - 1 > quad.feet + 0.5);
  }

  // Calls `paint` with the covered part of each row that has one.
  template <typename Paint>
  void for_each_row(const Paint& paint) const {
    const Outline outline(shape);
    for (int y = bounds.y0; y < bounds.y1; ++y) {
      IntBox row = outline.cut({bounds.x0, y, bounds.x1, y + 1});
      for (const Outline& clip : oblique_clips) row = clip.cut(row);
      if (!row.empty()) paint(row);
    }
  }
};

}  // namespace tycho::render::software
