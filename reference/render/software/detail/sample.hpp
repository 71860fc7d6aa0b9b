#pragma once

#include <span>
#include <vector>

#include "tycho/render/software/plane.hpp"

namespace tycho::render::software {

// As std::clamp, but NaN gives `least`.
inline double held(double value, double least, double most) { return std::min(std::max(least, value), most); }

// One axis of a bilinear sample: two texels, and the second one's share.
struct Tap {
  int first, second;
  float share;
};

inline Tap tap_at(double at, int texels) {
  const double centre = held(at - 0.5, 0, texels - 1);
  const int first = static_cast<int>(centre);
  return {first, std::min(first + 1, texels - 1), static_cast<float>(centre - first)};
}

// The spec's bilinear(P, u, v).
inline Tones bilinear(const Plane& plane, double u, double v) {
  const Tap x = tap_at(u, plane.size().w), y = tap_at(v, plane.size().h);
  const Pixel *upper = plane.row(y.first), *lower = plane.row(y.second);
  return mix(mix(load(upper[x.first]), load(lower[x.first]), y.share),
             mix(load(upper[x.second]), load(lower[x.second]), y.share), x.share);
}

// The same samples as `bilinear`, a row at a time, for passes in which u depends on the column alone.
class RowSampler {
 public:
  template <typename ColumnToU>
  RowSampler(const Plane& plane, int columns, ColumnToU u_of) : plane_(plane), mixed_(plane.size().w) {
    taps_.reserve(columns);
    for (int column = 0; column < columns; ++column) taps_.push_back(tap_at(u_of(column), plane.size().w));
  }

  // Adds weight · bilinear(plane, u, v) to each column's sum.
  void add(double v, float weight, std::span<Tones> sums);

 private:
  const Plane& plane_;
  std::vector<Tap> taps_;
  std::vector<Tones> mixed_;
};

// [render.light.map]
struct LightGrid {
  Plane cells;
  double cell = 1;
  Point origin;

  double u(int x) const { return (x + 0.5 - origin.x) / cell; }
  double v(int y) const { return (y + 0.5 - origin.y) / cell; }
  // L as a factor, with an alpha of 1.
  static Tones factor(Tones sample) { return {sample.r * per_tone, sample.g * per_tone, sample.b * per_tone, 1}; }
  Tones at(int x, int y) const { return factor(bilinear(cells, u(x), v(y))); }
};

}  // namespace tycho::render::software
