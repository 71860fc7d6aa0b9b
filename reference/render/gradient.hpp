#pragma once

#include <string_view>
#include <vector>

#include "tycho/render/color.hpp"
#include "tycho/render/geometry.hpp"

namespace tycho::render {

// A gradient's colors by offset.
class Stops {
 public:
  struct Stop {
    double offset;
    Color color;
  };

  // `addColorStop`. Refuses an offset outside 0..1, and an unknown color.
  Stops& add(double offset, Color color);
  Stops& add(double offset, std::string_view css);

  Color at(double offset) const;
  const std::vector<Stop>& sorted() const { return sorted_; }

 private:
  std::vector<Stop>::const_iterator first_after(double offset) const;
  std::vector<Stop> sorted_;
};

struct LinearGradient {
  Point from, to;
  Stops stops;
};

struct Circle {
  Point centre;
  double radius = 0;
};

struct RadialGradient {
  Circle from, to;
  Stops stops;
};

// A radial gradient as a picture of `size` texels, which spans the rectangle from (0, 0) to `extent`.
struct RadialPicture {
  Circle from, to;
  const Stops& stops;
  Point extent;
  Size size;
};

}  // namespace tycho::render
