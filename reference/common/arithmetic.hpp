#pragma once

#include <algorithm>
#include <cmath>

// The formulas of spec/arithmetic.md.
// [arithmetic.doubles] [arithmetic.order] The build turns fused multiply-add off, so code is worked as it is written.
namespace tycho::arithmetic {

// [arithmetic.lerp] std::lerp rounds differently.
inline double lerp(double a, double b, double t) { return a + (b - a) * t; }

// v held to -k…k.
inline double limit(double v, double k) { return std::max(-k, std::min(v, k)); }

// v held to 0…1.
inline double unit(double v) { return std::max(0.0, std::min(v, 1.0)); }

// [arithmetic.len] std::hypot rounds differently, and not alike in all libraries.
inline double len(double a, double b) {
  const double m = std::max(std::abs(a), std::abs(b));
  if (m == 0) return 0;
  return std::sqrt((a / m) * (a / m) + (b / m) * (b / m)) * m;
}

}  // namespace tycho::arithmetic
