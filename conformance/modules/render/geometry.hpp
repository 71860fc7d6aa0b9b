#pragma once

#include <optional>
#include <vector>

// Tells whether every correct rasteriser draws a quad alike, and at which pixels they may not.
namespace tycho::conformance::render {

struct Point {
  double x, y;
};

struct Size {
  int w = 0, h = 0;
  bool operator==(const Size&) const = default;
};

// The far edges are left out.
struct Box {
  int x0, y0, x1, y1;
};

struct Rect {
  double x, y, w, h;
  Rect normalized() const;
};

// (x, y) goes to (a·x + c·y + e, b·x + d·y + f).
struct Matrix {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;
  double determinant() const { return a * d - b * c; }
  Point operator()(Point point) const;
  Matrix operator*(const Matrix& inner) const;
};

struct Quad {
  Matrix transform;
  Rect rect;  // Normalized.
  // The texels or strips across and down. 0 where they play no part.
  double columns = 0, rows = 0;
};

// Whether something holds: for every driver, by the rules, and for some driver.
struct Maybe {
  bool surely, ruled, possibly;
  bool is_open() const { return surely != possibly; }
  Maybe operator&(Maybe other) const {
    return {surely && other.surely, ruled && other.ruled, possibly && other.possibly};
  }
};

// Where a quad falls among the pixels.
class Footprint {
 public:
  // Under lockstep, a centre that is exactly on an upright edge or border is not open.
  Footprint(const Quad& quad, bool lockstep);

  // Around the pixels of a target that it may cover.
  Box bounds(Size target) const;
  Maybe covers(int x, int y) const;
  // A pixel's centre, in texels or strips from the quad's first corner.
  Point sample(int x, int y) const;
  // How many texels or strips the margin of an edge comes to, along each axis.
  Point margin_in_texels() const;
  // How far off a driver may be as it picks the texel or strip at that sample.
  Point doubt_at(Point sample) const;

 private:
  // In px, at right angles to the edges through the first corner.
  Point distances(double x, double y) const;

  Quad quad_;
  Point corner_, across_, down_;  // The last two are of length 1.
  Point extent_;                  // The `distances` of the far edges.
  bool has_area_, decides_ties_;
};

// The pixels of a w × h target that the quad covers, as y·w + x. Nothing if one is open: if a pixel's centre is within
// 1/16 px of an edge, or of a border between texels or strips.
std::optional<std::vector<int>> covered_pixels(const Quad& quad, int w, int h);

struct Cut {
  Quad quad;
  Point first_texel;
};
// [render.picture.cut] Of a picture of that size. Both rectangles are normalized, and the source has an area.
Cut cut_to(Size size, Rect source, Rect to);
// Whether snapping to 1/16 px leaves the corners where they are. If not, it moves a smoothed picture's samples.
bool survives_snapping(const Quad& quad);
// [render.lockstep.scaled]
bool is_scaled(const Quad& quad);
// [render.picture.smooth] Whether it may be smoothed or not, and that could show.
bool smoothing_is_open(const Quad& quad);

}  // namespace tycho::conformance::render
