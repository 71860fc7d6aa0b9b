// The plain path, which can draw every quad: find its rows, work out each pixel's source, and blend it. The two
// lines that ask `fast_` first change no byte, and a port can leave them out.
#include "tycho/render/software/detail/draw.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "tycho/render/software/detail/blend.hpp"
#include "tycho/render/software/detail/fast/painter.hpp"
#include "tycho/render/software/detail/mapping.hpp"
#include "tycho/render/software/detail/placed_quad.hpp"

namespace tycho::render::software {
namespace {

class Painter {
 public:
  Painter(const Stage& stage, FastPaths fast_paths)
      : stage_(stage), fast_(stage, fast_paths), source_(stage.color.size().w + lanes), shown_(source_.size()) {}

  void paint(const PlacedQuad& placed) {
    if (fast_.try_paint(placed)) return;
    const Quad& quad = placed.quad;
    std::optional<Mapping> mapping;
    if (placed.texture) mapping.emplace(*placed.texture, quad.texels, placed.shape);
    placed.for_each_row([&](IntBox row) {
      sample(placed, mapping, row);
      if (quad.light_map) light(row);
      if (quad.to_color) blend_row(stage_.color, row, placed.mode, occluded(placed, row, stage_.ground.color));
      if (quad.to_glow) blend_row(stage_.glow, row, placed.mode, occluded(placed, row, stage_.ground.glow));
    });
  }

 private:
  // [render.quad.fill] [render.picture.source]
  void sample(const PlacedQuad& placed, const std::optional<Mapping>& mapping, IntBox row) {
    if (!mapping) {
      std::fill_n(source_.begin(), row.w(), Tones{255, 255, 255, 255});
    } else if (placed.quad.bilinear) {
      mapping->smooth(row, source_);
    } else {
      mapping->nearest(row, source_);
    }
    const Tones gain = placed.gain();
    for (int step = 0; step < row.w(); ++step) source_[step] = source_[step] * gain;
  }

  // [render.picture.light-map]
  void light(IntBox row) {
    const auto in_view = [&](int pixel) { return static_cast<int>((pixel + 0.5) / stage_.drain.scale); };
    for (int step = 0; step < row.w(); ++step) {
      source_[step] = source_[step] * stage_.light.at(in_view(row.x0 + step), in_view(row.y0));
    }
  }

  // [render.occlude.ground] [render.occlude.skip] A source of 0 skips a pixel in every mode.
  std::span<const Tones> occluded(const PlacedQuad& placed, IntBox row, const Plane& plane) {
    if (!placed.can_hide()) return source_;
    const std::int64_t ground_y = std::int64_t{row.y0} - stage_.drain.camera.y;
    for (int step = 0; step < row.w(); ++step) {
      const std::int64_t ground_x = std::int64_t{row.x0} + step - stage_.drain.camera.x;
      const bool hidden = placed.is_hidden(row.y0, lift_of(stage_.ground.lift.at(ground_x, ground_y)));
      const float ground_share = placed.mode == Mode::source_over ? source_[step].a * per_tone : 0;
      shown_[step] = hidden ? load(plane.at(ground_x, ground_y)) * ground_share : source_[step];
    }
    return shown_;
  }

  void blend_row(Plane& layer, IntBox row, Mode mode, std::span<const Tones> source) const {
    if (fast_.try_blend_row(layer, row, mode, source.data())) return;
    Pixel* pixels = layer.row(row.y0) + row.x0;
    for (int step = 0; step < row.w(); ++step) pixels[step] = blend(mode, source[step], pixels[step]);
  }

  const Stage& stage_;
  fast::Painter fast_;
  std::vector<Tones> source_, shown_;  // Of one row.
};

Corners scaled(Corners shape, double scale) {
  for (Point& corner : shape) corner = corner * scale;
  return shape;
}

const Plane* texture_of(const Quad& quad, const GroundPlanes& ground) {
  if (quad.source == Quad::Source::ground_color) return &ground.color;
  if (quad.source == Quad::Source::ground_glow) return &ground.glow;
  return static_cast<const Plane*>(quad.texture);
}

void make_opaque(Plane& layer) {
  for (Pixel& pixel : std::span(layer.row(0), layer.row(layer.size().h))) pixel |= opaque_black;
}

}  // namespace

void draw(const Queue& queue, const Stage& stage, FastPaths fast_paths) {
  const double scale = stage.drain.scale;
  Painter painter(stage, fast_paths);
  for (const Run& run : queue.runs()) {
    // [render.clip.cover]
    const IntBox clip = pixels_in(run.clip->least * scale, run.clip->most * scale, whole(stage.color.size()));
    if (clip.empty()) continue;
    std::vector<Outline> oblique_clips;
    for (const Corners& shape : run.clip->oblique) oblique_clips.emplace_back(scaled(shape, scale));

    for (const Quad& quad : queue.quads(run)) {
      const Corners shape = scaled(quad.corners, scale);
      const IntBox bounds = bounds_of(shape, clip);
      if (bounds.empty()) continue;
      painter.paint({quad, texture_of(quad, stage.ground), run.mode, shape, bounds, oblique_clips});
    }
    // [render.overlay.opaque] No other mode lowers an alpha of 1.
    if (stage.drain.color == Layer::canvas && run.mode == Mode::destination_out) make_opaque(stage.color);
  }
}

}  // namespace tycho::render::software
