#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {

// [render.lockstep.texel] A sample that should lie exactly on a border takes the texel past it, however it was rounded.
inline constexpr double border_bias = 1e-7;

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

  // [render.picture.nearest] The texel's place. Only a centre on the quad's very edge needs holding.
  Offset nearest_place(int x, int y) const {
    const Point point = at(x, y);
    return {static_cast<int>(held(point.x + border_bias, touched_.x0, touched_.x1 - 1)),
            static_cast<int>(held(point.y + border_bias, touched_.y0, touched_.y1 - 1))};
  }

  void nearest(IntBox row, std::span<Tones> samples) const {
    for (int step = 0; step < row.w(); ++step) {
      const Offset place = nearest_place(row.x0 + step, row.y0);
      samples[step] = load(texture_.row(place.y)[place.x]);
    }
  }

  // [render.picture.smooth] [render.picture.bleed]
  void smooth(IntBox row, std::span<Tones> samples) const {
    const auto [left, right] = centres(texels_.x, texels_.w, touched_.x0, touched_.x1);
    const auto [top, bottom] = centres(texels_.y, texels_.h, touched_.y0, touched_.y1);
    const Point start = at(row.x0, row.y0);
    for (int step = 0; step < row.w(); ++step) {
      const Point point = start + per_column_ * step;
      samples[step] = bilinear(texture_, held(point.x, left, right), held(point.y, top, bottom));
    }
  }

 private:
  // The pixel's centre, in texels.
  Point at(int x, int y) const {
    return Point{texels_.x, texels_.y} + per_column_ * (x + 0.5 - origin_.x) + per_row_ * (y + 0.5 - origin_.y);
  }

  // [render.lockstep.inset]
  // Samples stay half a texel inside the source rectangle, or at the middle of one that is thinner than a texel.
  static std::array<double, 2> centres(double start, double size, int first, int end) {
    const double inset = std::min(size, 1.0) / 2;
    return {held(start + inset, first + 0.5, end - 0.5), held(start + size - inset, first + 0.5, end - 0.5)};
  }

  const Plane& texture_;
  Rect texels_;
  Point origin_, per_column_, per_row_;
  IntBox touched_;
};

}  // namespace tycho::render::software
