#pragma once

#include <string>

#include "conformance/modules/collide/scene.hpp"
#include "conformance/runner/case.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance {

// The number itself, or sometimes the double next to it. 0 stays 0.
double nudged(Draw& draw, double number);

// Draws a small, crowded space, and calls on it. Most numbers are whole, so that edges often coincide.
class SpaceDraw {
 public:
  enum class Numbers {
    exact,  // Multiples of 1/4, and tile sizes that are powers of two: an oracle's sums and products are then exact.
    any,
  };
  SpaceDraw(Draw& draw, Numbers numbers) : draw_(draw), numbers_(numbers) {}

  double position() { return number(-4, 16); }
  double radius() { return number(0, 5); }
  double number(int low, int high);

  // Draws the sources, and keeps them for the calls below.
  Value space(int least, int most);
  Value tiles_source();
  // Adds a `replace` or a `setTile`, if there is a source that takes one. It often changes what lies at the point.
  void add_edit(Case& test, scene::Point point);
  // Adds any query of `collide` by its op, with all its arguments. One of a source of tiles needs such a source.
  void add_query(Case& test, const std::string& op);
  // Asks the case's last query again, so that a kept answer shows: after an edit, or with one argument changed.
  void repeat_query(Case& test);

 private:
  Value source();
  Value grid(int layer);
  Value smooth();
  Value table();
  Value item(const std::string& kind);
  Value items(const std::string& kind);
  Value edited(const std::string& kind, const Value& old_items, scene::Point point);
  Value box_args();
  Value ray_args();

  Draw& draw_;
  Numbers numbers_;
  Value space_ = list();
};

}  // namespace tycho::conformance
