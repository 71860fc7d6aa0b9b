#include "tycho/render/software/detail/draw.hpp"

#include <cmath>
#include <optional>

#include "tycho/render/software/detail/cover.hpp"

namespace tycho::render::software {
namespace {

// [render.lockstep.texel] A sample that should lie exactly on a border takes the texel past it, however it was rounded.
constexpr double border_bias = 1e-7;
// A mirrored row may start on its source's far border. Held this little inside, it leaves the next samples their bias.
constexpr double far_inset = 1e-11;

Corners scaled(Corners shape, double scale) {
  for (Point& corner : shape) corner = corner * scale;
  return shape;
}

// Finds a picture's texels for the pixels of its parallelogram.
class Mapping {
 public:
  Mapping(const Plane& texture, const Rect& texels, const Corners& shape)
      : texture_(texture), texels_(texels), origin_(shape[0]) {
    const Point across = shape[1] - shape[0], down = shape[2] - shape[0];
    const double area = cross(across, down);
    per_column_ = {texels.w * down.y / area, -texels.h * across.y / area};
    per_row_ = {-texels.w * down.x / area, texels.h * across.x / area};
    // A waiting quad's ground may have been started again, smaller.
    const Size size = texture.size();
    touched_.x0 = std::min(static_cast<int>(texels.x), size.w - 1);
    touched_.y0 = std::min(static_cast<int>(texels.y), size.h - 1);
    touched_.x1 = std::clamp(static_cast<int>(std::ceil(texels.x + texels.w)), touched_.x0 + 1, size.w);
    touched_.y1 = std::clamp(static_cast<int>(std::ceil(texels.y + texels.h)), touched_.y0 + 1, size.h);
  }

  // The texture itself as the box's source, if each pixel takes the texel next to its neighbour's.
  std::optional<TexelSource> unscaled(IntBox box, Tones gain) const {
    const Point drift = per_column_ - Point{1, 0}, fall = per_row_ - Point{0, 1};
    if (!(dot(drift, drift) + dot(fall, fall) < 1e-24)) return {};
    const Point corner = inside(at(box.x0, box.y0));
    const Offset first{static_cast<int>(corner.x), static_cast<int>(corner.y)};
    if (first.x + box.w() > touched_.x1 || first.y + box.h() > touched_.y1) return {};
    return TexelSource{texture_.row(first.y) + first.x, texture_.size().w, gain};
  }

  // [render.picture.nearest]
  void nearest(IntBox row, Pixel* __restrict texels) const {
    // Steps in fixed point, rounded toward the first texel, never leave the line between the row's two ends.
    constexpr int fraction_bits = 40;
    const auto fixed = [](double value) { return static_cast<std::int64_t>(value * (1LL << fraction_bits)); };
    const Point first = inside(at(row.x0, row.y0)), last = inside(at(row.x1 - 1, row.y0));
    const Point step = (last - first) * (1.0 / std::max(row.w() - 1, 1));
    const std::int64_t du = fixed(step.x), dv = fixed(step.y), stride = texture_.size().w;
    std::int64_t u = fixed(first.x), v = fixed(first.y);
    for (int x = 0; x < row.w(); ++x, u += du, v += dv) {
      texels[x] = texture_.row(0)[(v >> fraction_bits) * stride + (u >> fraction_bits)];
    }
  }

  // [render.picture.smooth] [render.picture.bleed]
  void smooth(IntBox row, Tones* samples) const {
    const auto [left, right] = centres(texels_.x, texels_.w, touched_.x0, touched_.x1);
    const auto [top, bottom] = centres(texels_.y, texels_.h, touched_.y0, touched_.y1);
    const Point start = at(row.x0, row.y0);
    for (int step = 0; step < row.w(); ++step) {
      const Point point = start + per_column_ * step;
      samples[step] = bilinear(texture_, held(point.x, left, right), held(point.y, top, bottom));
    }
  }

 private:
  Point at(int x, int y) const {
    return Point{texels_.x, texels_.y} + per_column_ * (x + 0.5 - origin_.x) + per_row_ * (y + 0.5 - origin_.y);
  }

  // For the nearest texel. Only a centre on the quad's very edge needs holding.
  Point inside(Point point) const {
    return {held(point.x + border_bias, touched_.x0 + border_bias, touched_.x1 - far_inset),
            held(point.y + border_bias, touched_.y0 + border_bias, touched_.y1 - far_inset)};
  }

  // [render.lockstep.inset]
  // Samples stay half a texel inside the source rectangle, or at the middle of one that is thinner than a texel.
  static std::pair<double, double> centres(double start, double size, int first, int end) {
    const double inset = std::min(size, 1.0) / 2;
    return {held(start + inset, first + 0.5, end - 0.5), held(start + size - inset, first + 0.5, end - 0.5)};
  }

  const Plane& texture_;
  Rect texels_;
  Point origin_, per_column_, per_row_;
  IntBox touched_;
};

class Painter {
 public:
  explicit Painter(const Stage& stage)
      : stage_(stage), texels_(stage.color.size().w + lanes), source_(texels_.size()), shown_(texels_.size()) {}

  // [render.clip.cover]
  void begin(const Run& run) {
    const double scale = stage_.drain.scale;
    mode_ = run.mode;
    clip_ = pixels_in(run.clip->least * scale, run.clip->most * scale, whole(stage_.color.size()));
    oblique_clips_.clear();
    for (const Corners& shape : run.clip->oblique) oblique_clips_.emplace_back(scaled(shape, scale));
  }

  void paint(const Quad& quad) {
    if (clip_.empty()) return;
    const Corners shape = scaled(quad.corners, stage_.drain.scale);
    const IntBox bounds = bounds_of(shape, clip_);
    if (bounds.empty()) return;
    const Tones gain{quad.gain[0], quad.gain[1], quad.gain[2], quad.gain[3]};
    std::optional<Mapping> mapping;
    if (const Plane* texture = texture_of(quad)) mapping.emplace(*texture, quad.texels, shape);

    // Most quads are a box of one color, or of texels as they lie.
    const bool upright = shape[0].y == shape[1].y && shape[0].x == shape[2].x && oblique_clips_.empty();
    if (upright && is_simple(quad)) {
      if (!mapping) return blend_layers(quad, bounds, FlatSource{gain * 255});
      if (const auto source = mapping->unscaled(bounds, gain)) return blend_layers(quad, bounds, *source);
    }

    const Outline outline(shape);
    for (int y = bounds.y0; y < bounds.y1; ++y) {
      IntBox row = outline.cut({bounds.x0, y, bounds.x1, y + 1});
      for (const Outline& clip : oblique_clips_) row = clip.cut(row);
      if (!row.empty()) paint_row(quad, mapping, gain, row);
    }
  }

 private:
  const Plane* texture_of(const Quad& quad) const {
    if (quad.source == Quad::Source::ground_color) return &stage_.ground.color;
    if (quad.source == Quad::Source::ground_glow) return &stage_.ground.glow;
    return static_cast<const Plane*>(quad.texture);
  }

  // [render.lockstep.feet]
  static bool can_hide(const Quad& quad) { return quad.feet == feet_flat || quad.feet >= 0; }
  static bool is_simple(const Quad& quad) { return !quad.bilinear && !quad.light_map && !can_hide(quad); }

  template <typename Source>
  void blend_layers(const Quad& quad, IntBox box, Source source) {
    if (quad.to_color) blend(stage_.color, box, mode_, source, stage_.instructions);
    if (quad.to_glow) blend(stage_.glow, box, mode_, source, stage_.instructions);
  }

  void paint_row(const Quad& quad, const std::optional<Mapping>& mapping, Tones gain, IntBox row) {
    if (mapping && !quad.bilinear) mapping->nearest(row, texels_.data());
    if (is_simple(quad)) {
      if (mapping) return blend_layers(quad, row, TexelSource{texels_.data(), 0, gain});
      return blend_layers(quad, row, FlatSource{gain * 255});
    }

    if (quad.bilinear) mapping->smooth(row, source_.data());
    for (int step = 0; step < row.w(); ++step) {
      source_[step] = !mapping ? gain * 255 : quad.bilinear ? source_[step] * gain : load(texels_[step]) * gain;
    }
    if (quad.light_map) light(row);
    if (!can_hide(quad)) return blend_layers(quad, row, RowSource{source_.data()});
    if (quad.to_color) blend(stage_.color, row, mode_, occluded(quad, row, stage_.ground.color), stage_.instructions);
    if (quad.to_glow) blend(stage_.glow, row, mode_, occluded(quad, row, stage_.ground.glow), stage_.instructions);
  }

  // [render.picture.light-map]
  void light(IntBox row) {
    const auto in_view = [&](int pixel) { return static_cast<int>((pixel + 0.5) / stage_.drain.scale); };
    for (int step = 0; step < row.w(); ++step) {
      source_[step] = source_[step] * stage_.light.at(in_view(row.x0 + step), in_view(row.y0));
    }
  }

  // [render.occlude.hidden] [render.occlude.ground] [render.occlude.skip] A source of 0 skips a pixel in every mode.
  RowSource occluded(const Quad& quad, IntBox row, const Plane& plane) {
    const std::int64_t ground_y = std::int64_t{row.y0} - stage_.drain.camera.y;
    for (int step = 0; step < row.w(); ++step) {
      const std::int64_t ground_x = std::int64_t{row.x0} + step - stage_.drain.camera.x;
      const int lift = static_cast<int>(stage_.ground.lift.at(ground_x, ground_y) & 255);
      const bool hidden = lift > 0 && (quad.feet == feet_flat || row.y0 + lift - 1 > quad.feet + 0.5);
      const float ground_share = mode_ == Mode::source_over ? source_[step].a * per_tone : 0;
      shown_[step] = hidden ? load(plane.at(ground_x, ground_y)) * ground_share : source_[step];
    }
    return {shown_.data()};
  }

  const Stage& stage_;
  Mode mode_ = Mode::source_over;
  IntBox clip_;
  std::vector<Outline> oblique_clips_;
  std::vector<Pixel> texels_;
  std::vector<Tones> source_, shown_;
};

}  // namespace

void draw(const Queue& queue, const Stage& stage) {
  Painter painter(stage);
  for (const Run& run : queue.runs()) {
    painter.begin(run);
    for (const Quad& quad : queue.quads(run)) painter.paint(quad);
    // [render.overlay.opaque] No other mode lowers an alpha of 1.
    if (stage.drain.color == Layer::canvas && run.mode == Mode::destination_out) {
      blend(stage.color, whole(stage.color.size()), Mode::lighter, FlatSource{load(opaque_black)}, stage.instructions);
    }
  }
}

}  // namespace tycho::render::software
