#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "conformance/modules/render/geometry.hpp"
#include "tycho/protocol/picture.hpp"

// Numbers worked out three times at once: by the rules, and as low and as high as a GL driver may make them.
// spec/render-notes.md derives each step.
namespace tycho::conformance::render {

// One channel, in tones: 255 stands for 1.
struct Tone {
  Tone(double exact = 0) : low(exact), ruled(exact), high(exact) {}
  Tone(double lowest, double by_the_rules, double highest) : low(lowest), ruled(by_the_rules), high(highest) {}
  bool operator==(const Tone&) const = default;
  double low, ruled, high;
};

inline Tone operator+(Tone one, Tone other) {
  return {one.low + other.low, one.ruled + other.ruled, one.high + other.high};
}

inline Tone operator*(Tone tone, double factor) {
  if (factor < 0) std::swap(tone.low, tone.high);
  return {tone.low * factor, tone.ruled * factor, tone.high * factor};
}

// Of two that are not negative.
inline Tone product(Tone one, Tone other) {
  return {one.low * other.low / 255, one.ruled * other.ruled / 255, one.high * other.high / 255};
}

inline Tone complement(Tone tone) { return {255 - tone.high, 255 - tone.ruled, 255 - tone.low}; }

inline Tone clamped(Tone tone) {
  return {std::clamp(tone.low, 0.0, 255.0), std::clamp(tone.ruled, 0.0, 255.0), std::clamp(tone.high, 0.0, 255.0)};
}

// The rules keep this number as it is, but a driver may hold it in 8 bits, as either of the tones around it.
inline Tone roundable(Tone tone) {
  constexpr double rounding_error = 1e-9;  // What doubles may leave of a whole number.
  tone = clamped(tone);
  return {1.0 * static_cast<int>(tone.low + rounding_error), tone.ruled,
          255.0 - static_cast<int>(255 - tone.high + rounding_error)};
}

inline Tone stored(Tone tone) {
  tone = roundable(tone);
  tone.ruled = std::floor(tone.ruled + 0.5);
  return tone;
}

// The rules give the first. A driver may give either.
inline Tone either(Tone ruled, Tone other) {
  return {std::min(ruled.low, other.low), ruled.ruled, std::max(ruled.high, other.high)};
}

// Red, green, blue and alpha.
using Color = std::array<Tone, 4>;
inline const Color opaque_black{0, 0, 0, 255};

template <typename ToneOf>
Color by_channel(const ToneOf& tone) {
  return {tone(0), tone(1), tone(2), tone(3)};
}

template <typename ToneOf>
Color opaque_color(const ToneOf& tone) {
  return {tone(0), tone(1), tone(2), 255};
}

inline Color either(const Color& ruled, const Color& other) {
  return by_channel([&](int c) { return either(ruled[c], other[c]); });
}

// Each is worked out only if a driver may give it.
template <typename IfSo, typename IfNot>
Color choose(Maybe condition, const IfSo& if_so, const IfNot& if_not) {
  if (!condition.is_open()) return condition.ruled ? if_so() : if_not();
  return condition.ruled ? either(if_so(), if_not()) : either(if_not(), if_so());
}

// How far a driver may be from the rules, other than by rounding and by snapping.
struct Precision {
  double weights = 1.0 / 256;  // Of a filter, so a sample may lie that many texels off along each axis.
  int radial_tones = 1;        // A radial gradient's picture may come from a 2D canvas, which dithers.
};

// A stored picture: a layer, a texture or a table.
class Surface {
 public:
  Surface() = default;
  Surface(Size size, const Color& everywhere);
  Surface(Size size, const std::function<Color(int x, int y)>& color);
  explicit Surface(const protocol::Picture& bytes);

  Size size() const { return size_; }
  bool has(int x, int y) const { return x >= 0 && y >= 0 && x < size_.w && y < size_.h; }
  // The edges repeat.
  Color at(int x, int y) const;
  void store(int x, int y, const Color& color);

  Color bilinear(Point at) const;
  // The samples within a box among which each channel, and any weighted sum of channels, has its least and its most.
  void extreme_samples(Point least, Point most, const std::function<void(const Color&)>& take) const;
  // What a driver's filter may answer.
  Color filtered(Point at, Precision precision) const;

  protocol::Picture picture(double Tone::*which) const;

 private:
  struct Bytes {
    std::uint8_t low, ruled, high;
  };
  Size size_;
  std::vector<std::array<Bytes, 4>> pixels_;
};

}  // namespace tycho::conformance::render
