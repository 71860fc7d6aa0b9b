#pragma once

#include <vector>

#include "tycho/render/color.hpp"
#include "tycho/render/geometry.hpp"
#include "tycho/render/picture.hpp"

namespace tycho::render {

// A grid of light, scaled up smoothly. The cells' alpha is ignored.
struct LightMap {
  Image cells;
  double cell = 1;  // View px a cell.
  Point origin;     // The grid's top left corner in the view.
};

struct Smooth {
  LightMap map;
  double add = 0.1;
};

struct Stepped {
  LightMap map;
  int bands = 4;
  Rgb dark{0.2, 0.12, 0.36};
};

struct BloomPass {
  double cell = 1;  // In view px.
  double strength = 1;
  bool operator==(const BloomPass&) const = default;
};

// A strip of wet ground, in view px, that reflects what is above y0 with the strength k.
struct Wet {
  double x0 = 0, y0 = 0, x1 = 0, depth = 0, k = 0;
};

struct Blur {
  double out = 1;  // Canvas px a view px.
  std::vector<Wet> wets;
  double fade = 0, time = 0, near = 0.8, far = 0.55;
};

}  // namespace tycho::render
