#pragma once

#include <vector>

#include "tycho/render/software/detail/draw.hpp"
#include "tycho/render/software/detail/fast/loops.hpp"
#include "tycho/render/software/detail/placed_quad.hpp"

namespace tycho::render::software::fast {

// Shortcuts for the commonest quads. They give the plain path's bytes, so a port needs none of them.
class Painter {
 public:
  Painter(const Stage& stage, FastPaths fast_paths);

  // False, with nothing drawn, for a quad that has no shortcut.
  bool try_paint(const PlacedQuad& placed);

  // For a row that the plain path has worked out. `source` has room for `lanes` more than the row.
  bool try_blend_row(Plane& layer, IntBox row, Mode mode, const Tones* source) const;

 private:
  bool is_partly_hidden(const PlacedQuad& placed) const;
  void paint_flat(const PlacedQuad& placed);
  bool try_paint_unscaled(const PlacedQuad& placed);
  void paint_stretched(const PlacedQuad& placed);
  void paint_turned(const PlacedQuad& placed);

  void fetch_texels(const Pixel* from, int count);
  void blend_layers(const PlacedQuad& placed, IntBox box, const FlatSource& source);
  void blend_layers(const PlacedQuad& placed, IntBox box, const TexelSource& source);

  const Stage& stage_;
  const Loops* loops_;  // Null for `FastPaths::none`.
  std::vector<int> indices_;
  std::vector<Pixel> texels_;  // Those at `indices_`.
};

}  // namespace tycho::render::software::fast
