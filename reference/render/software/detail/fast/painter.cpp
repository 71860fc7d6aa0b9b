#include "tycho/render/software/detail/fast/painter.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace tycho::render::software {

FastPaths best_fast_paths() { return fast::avx2_loops() ? FastPaths::avx2 : FastPaths::portable; }

namespace fast {
namespace {

const Loops* loops_for(FastPaths fast_paths) {
  static constexpr Loops portable{blend_box<FlatSource>, blend_box<TexelSource>, blend_box<RowSource>, find_texels};
  if (fast_paths == FastPaths::none) return nullptr;
  return fast_paths == FastPaths::avx2 && avx2_loops() ? avx2_loops() : &portable;
}

// It then covers all of its bounds, and each row of pixels takes one row of texels.
bool is_box(const PlacedQuad& placed) {
  const Corners& shape = placed.shape;
  return shape[0].y == shape[1].y && shape[2].y == shape[3].y && shape[0].x == shape[2].x && shape[1].x == shape[3].x &&
         placed.oblique_clips.empty();
}

// From `start` up to `end`, along one axis.
struct Range {
  double start, end;
};

// The texel of `pixel`, if each later pixel is sure to take the next one. `limit` is the texture's side.
inline std::optional<int> first_unscaled_texel(Range edges, Range texels, int pixel, int pixels, int limit) {
  // With sides this alike, `Mapping` puts every sample within `margin` of the first one's place in its texel.
  constexpr double alike = 1e-9, margin = 1e-8;
  if (std::abs((edges.end - edges.start) - (texels.end - texels.start)) > alike) return {};
  const double sample = texels.start + (pixel + 0.5 - edges.start) + border_bias;
  const int first = static_cast<int>(sample - margin), last = first + pixels - 1;
  if (sample + margin >= first + 1 || last >= texels.end || last >= limit) return {};
  return first;
}

}  // namespace

Painter::Painter(const Stage& stage, FastPaths fast_paths)
    : stage_(stage),
      loops_(loops_for(fast_paths)),
      indices_(whole_lanes(stage.color.size().w)),
      texels_(indices_.size()) {}

bool Painter::try_paint(const PlacedQuad& placed) {
  if (!loops_ || placed.quad.bilinear || placed.quad.light_map || is_partly_hidden(placed)) return false;
  if (!placed.texture) {
    paint_flat(placed);
  } else if (!is_box(placed)) {
    paint_turned(placed);
  } else if (!try_paint_unscaled(placed)) {
    paint_stretched(placed);
  }
  return true;
}

bool Painter::try_blend_row(Plane& layer, IntBox row, Mode mode, const Tones* source) const {
  if (loops_) loops_->blend_row(layer, row, mode, {source});
  return loops_ != nullptr;
}

// Most of what could be hidden stands in the open. In each row, only the highest lift needs asking.
bool Painter::is_partly_hidden(const PlacedQuad& placed) const {
  if (!placed.can_hide()) return false;
  const Plane& lifts = stage_.ground.lift;
  const IntBox box = placed.bounds;
  const Offset camera = stage_.drain.camera;
  const auto on_ground = [](std::int64_t pixel, int shift, int side) {
    return static_cast<int>(std::clamp<std::int64_t>(pixel - shift, 0, side));
  };
  const auto [w, h] = lifts.size();
  const int left = on_ground(box.x0, camera.x, w), right = on_ground(box.x1, camera.x, w);
  for (int y = on_ground(box.y0, camera.y, h); y < on_ground(box.y1, camera.y, h); ++y) {
    int highest = 0;
    for (int x = left; x < right; ++x) highest = std::max(highest, lift_of(lifts.row(y)[x]));
    if (placed.is_hidden(y + camera.y, highest)) return true;
  }
  return false;
}

void Painter::paint_flat(const PlacedQuad& placed) {
  const FlatSource source{placed.gain() * 255};
  if (is_box(placed)) return blend_layers(placed, placed.bounds, source);
  placed.for_each_row([&](IntBox row) { blend_layers(placed, row, source); });
}

// The texture itself is the source.
bool Painter::try_paint_unscaled(const PlacedQuad& placed) {
  const Point start = placed.shape[0], end = placed.shape[3];
  const Rect& from = placed.quad.texels;
  const IntBox box = placed.bounds;
  const Size size = placed.texture->size();
  const auto x = first_unscaled_texel({start.x, end.x}, {from.x, from.x + from.w}, box.x0, box.w(), size.w);
  const auto y = first_unscaled_texel({start.y, end.y}, {from.y, from.y + from.h}, box.y0, box.h(), size.h);
  if (!x || !y) return false;
  blend_layers(placed, box, TexelSource{placed.texture->row(*y) + *x, size.w, placed.gain()});
  return true;
}

// Scaled or mirrored. All rows take the same columns, and rows that take the same texels are blended together.
void Painter::paint_stretched(const PlacedQuad& placed) {
  const Mapping mapping(*placed.texture, placed.quad.texels, placed.shape);
  const IntBox box = placed.bounds;
  const auto texel_row = [&](int y) { return mapping.nearest_place(box.x0, y).y; };
  loops_->find_texels(mapping, 0, box, indices_.data());  // With a width of 0, an index is a column.
  for (int top = box.y0, bottom = top; top < box.y1; top = bottom) {
    const int from = texel_row(top);
    while (bottom < box.y1 && texel_row(bottom) == from) ++bottom;
    fetch_texels(placed.texture->row(from), box.w());
    blend_layers(placed, {box.x0, top, box.x1, bottom}, TexelSource{texels_.data(), 0, placed.gain()});
  }
}

// Turned, or under an oblique clip.
void Painter::paint_turned(const PlacedQuad& placed) {
  const Mapping mapping(*placed.texture, placed.quad.texels, placed.shape);
  placed.for_each_row([&](IntBox row) {
    loops_->find_texels(mapping, placed.texture->size().w, row, indices_.data());
    fetch_texels(placed.texture->row(0), row.w());
    blend_layers(placed, row, TexelSource{texels_.data(), 0, placed.gain()});
  });
}

void Painter::fetch_texels(const Pixel* from, int count) {
  for (int step = 0; step < count; ++step) texels_[step] = from[indices_[step]];
}

void Painter::blend_layers(const PlacedQuad& placed, IntBox box, const FlatSource& source) {
  if (placed.quad.to_color) loops_->blend_flat(stage_.color, box, placed.mode, source);
  if (placed.quad.to_glow) loops_->blend_flat(stage_.glow, box, placed.mode, source);
}

void Painter::blend_layers(const PlacedQuad& placed, IntBox box, const TexelSource& source) {
  if (placed.quad.to_color) loops_->blend_texels(stage_.color, box, placed.mode, source);
  if (placed.quad.to_glow) loops_->blend_texels(stage_.glow, box, placed.mode, source);
}

}  // namespace fast
}  // namespace tycho::render::software
