#pragma once

#include <optional>
#include <vector>

// Tells whether every correct rasteriser draws a quad alike, so that a generator can leave out those that it may not.
namespace tycho::conformance::render {

struct Point {
  double x, y;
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
  // The texels or strips across and down, where a pixel takes just one of them. 0 where it does not.
  double columns = 0, rows = 0;
};

// The pixels of a w × h target that the quad covers, as y·w + x. Nothing if a pixel's centre is within 1/16 px of an
// edge, or of a border between texels or strips.
std::optional<std::vector<int>> covered_pixels(const Quad& quad, int w, int h);
// Whether snapping to 1/16 px leaves the corners where they are. If not, it moves a smoothed picture's samples.
bool survives_snapping(const Quad& quad);
// [render.lockstep.scaled]
bool is_scaled(const Quad& quad);
// [render.picture.smooth] Whether it may be smoothed or not, and that could show.
bool smoothing_is_open(const Quad& quad);

}  // namespace tycho::conformance::render
