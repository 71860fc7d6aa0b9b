#pragma once

#include <optional>

#include "tycho/collide/space.hpp"

// A platform body's box among the solids of a space (spec/move.md and spec/move-mended.md).
namespace tycho::move {

// The body is felt this far inside its edges, and stops this far short of a wall or a ceiling.
inline constexpr double hair = 0.01;
// A search for a stop or for an escape point gives up after this many places.
inline constexpr int max_places_tried = 4096;

enum class Heading { left, right, up, down };

// Each point is the middle of the soles.
struct Hull {
  const collide::Space& space;
  double w, h;

  std::optional<Box> blocked(Point place) const;
  // The first solid under the smallest box that holds the body at both places.
  std::optional<Box> swept(Point from, Point to) const;
  // Does a move along one axis leap over a solid? One that is shorter than the body cannot.
  bool passes(Point from, Point to) const;

  // Where a solid stops a body with that heading. The other coordinate is kept.
  Point stopped_by(const Box& solid, Point place, Heading heading) const;
  // How far an unblocked body gets towards `to`.
  Point first_stop(Point from, Point to, Heading heading) const;
  // The nearest place at which a blocked body is not, or nothing if none is found.
  std::optional<Point> escape_point(Point start) const;
};

}  // namespace tycho::move
