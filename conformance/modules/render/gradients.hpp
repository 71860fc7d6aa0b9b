#pragma once

#include <utility>
#include <vector>

#include "conformance/modules/render/css.hpp"
#include "conformance/modules/render/envelope.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::conformance::render {

// [render.quad.fill] The source of a fill with a straight color.
Color flat_source(const Color& straight, double alpha);

class Gradient {
 public:
  // From a `fillStyle`. Throws BadValue for one that is refused.
  Gradient(const protocol::Value& style, Precision precision);

  bool is_radial() const { return radial_; }
  // [render.gradient.linear] The sources of the strips that fill the quad, which is given their count. None for A = B.
  std::vector<Color> strips(Quad& quad, double alpha) const;
  // [render.gradient.radial]
  Surface picture(Rect rect, Size texels) const;

 private:
  Color straight_at(double offset) const;
  Color radial_texel(Point at) const;

  Precision precision_;
  bool radial_;
  std::vector<double> numbers_;
  std::vector<std::pair<double, Straight>> stops_;
};

}  // namespace tycho::conformance::render
