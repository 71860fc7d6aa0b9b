#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "conformance/runner/case.hpp"

// A case's space as plain lists, for oracles and sketches. It shares no code with the reference.
namespace tycho::conformance::scene {

struct Point {
  double x, y;
};

struct Rect {
  double x0, y0, x1, y1;
};

struct Oval {
  double x, y, rx, ry;
};

Rect rect_from(const Value& value);
Value rect_value(const Rect& rect);
// [collide.circle.rim]
std::array<Point, 8> rim_of(Point middle, double r);

// A yes or no, or nothing where rounding decides.
using Verdict = std::optional<bool>;

// Throws BadValue for more places than brute force can visit, which no generated case has.
void require_searchable(double places);

class TileLayer {
 public:
  explicit TileLayer(const Value& given);

  const Value& given() const { return given_; }
  double size() const { return given_.number("size"); }
  bool is_smooth() const { return given_.has("smooth"); }
  double value(int column, int row) const;
  bool is_solid(int column, int row) const;
  int index_under(double position) const;
  Verdict holds(Point spot) const;
  // Its solid squares in reading order, at least those that touch the window.
  std::vector<Rect> squares_near(const Rect& window) const;
  void set(int column, int row, double value) { written_.push_back({column, row, value}); }

 private:
  struct Written {
    int column, row;
    double value;
  };
  double unwrapped_value(int column, int row) const;

  Value given_, layer_;
  std::vector<Written> written_;
};

class Scene {
 public:
  // The space just before a step, after the `replace` and `setTile` calls that come earlier.
  Scene(const Case& test, std::size_t step);

  Verdict in_tiles(Point spot) const;
  std::optional<int> depth(Point middle, double r) const;
  // Does the circle touch anything? Exact for boxes and sides when all numbers are small multiples of 1/4.
  Verdict touches(Point middle, double r) const;
  // Boxes, then square tiles near the window.
  std::vector<Rect> rects_near(const Rect& window) const;

  struct Rungs {
    Value ladder;
    double reach;
  };
  std::vector<Rect> boxes, ways;
  std::vector<Oval> ovals;
  std::vector<Rungs> ladders;
  std::vector<TileLayer> layers;
  std::optional<std::array<double, 2>> sides;
};

// Do the two share more than an edge? A rectangle of no area shares what lies strictly round it.
bool interiors_meet(const Rect& a, const Rect& b);

}  // namespace tycho::conformance::scene
