#pragma once

#include <array>
#include <memory>
#include <vector>

#include "conformance/modules/render/envelope.hpp"
#include "conformance/modules/render/passes.hpp"

// What a quad may do to the pixels under it.
namespace tycho::conformance::render {

enum class Mode { source_over, lighter, destination_out, multiply };

// One way in which a right renderer may show a picture on a quad.
struct Look {
  std::shared_ptr<const Surface> texture;
  Rect source;
  bool smoothed = false;
};

// A call with all that it took from its context.
struct Stroke {
  Quad quad;
  std::vector<Quad> clips;
  Mode mode = Mode::source_over;
  bool to_color = false, to_glow = false;
  double feet = -2;
  // It has one of these two.
  std::vector<Color> strips;     // The sources of a fill. A flat one has one strip.
  std::vector<Look> looks;       // The first is by the rules.
  std::array<double, 4> gain{};  // Of a picture's channels.
  bool light_map = false;
};

struct GroundPlanes {
  Surface color, glow, lift;
};

// What quads take when they are drained.
struct Drain {
  Surface *color = nullptr, *glow = nullptr;
  const LightMap* light = nullptr;
  const GroundPlanes* ground = nullptr;  // Null where nothing is hidden.
  Point camera{};
  int scale = 1;
  bool stays_opaque = false;
  bool lockstep = false;
  Precision precision;
};

// Whether every renderer draws at least one pixel of it.
bool surely_shows(const Stroke& stroke, Size layer);
void draw(const Stroke& stroke, const Drain& drain);

}  // namespace tycho::conformance::render
