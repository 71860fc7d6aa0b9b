#include "tycho/render/geometry.hpp"

#include <cmath>
#include <numbers>

namespace tycho::render {

Transform operator*(const Transform& outer, const Transform& inner) {
  const Point origin = outer(inner.e, inner.f);
  return {outer.a * inner.a + outer.c * inner.b,
          outer.b * inner.a + outer.d * inner.b,
          outer.a * inner.c + outer.c * inner.d,
          outer.b * inner.c + outer.d * inner.d,
          origin.x,
          origin.y};
}

Point direction(double radians) {
  // `remquo` is exact. So quarter turns are too, and what is left is small enough for Taylor's series.
  int quarters = 0;
  const double rest = std::remquo(radians, std::numbers::pi / 2, &quarters);
  double cosine = 1, sine = 1;
  for (int power = 18; power > 0; power -= 2) {
    cosine = 1 - cosine * rest * rest / (power * (power - 1));
    sine = 1 - sine * rest * rest / (power * (power + 1));
  }
  Point turned{cosine, sine * rest};
  for (int quarter = 0; quarter < (quarters & 3); ++quarter) turned = {-turned.y, turned.x};
  return turned;
}

}  // namespace tycho::render
