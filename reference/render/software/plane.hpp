#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tycho/render/detail/quad.hpp"
#include "tycho/render/picture.hpp"

namespace tycho::render::software {

// A pixel that is not stored yet, in tones: 255 stands for 1. Only + − × ÷ and sqrt act on these, never fused and
// never reordered, so every machine and build gets the same bits.
struct Tones {
  float r = 0, g = 0, b = 0, a = 0;
  bool operator==(const Tones&) const = default;
};

inline constexpr float per_tone = 1.0F / 255;

inline Tones operator+(Tones p, Tones q) { return {p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a}; }
inline Tones operator-(Tones p, Tones q) { return {p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a}; }
inline Tones operator*(Tones p, Tones q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
inline Tones operator*(Tones p, float factor) { return {p.r * factor, p.g * factor, p.b * factor, p.a * factor}; }
inline Tones mix(Tones p, Tones q, float share) { return p + (q - p) * share; }

// A stored pixel, with red in the low byte.
using Pixel = std::uint32_t;
inline constexpr Pixel opaque_black = 0xff000000;

inline Tones load(Pixel pixel) {
  const auto channel = [&](int shift) { return static_cast<float>(static_cast<int>(pixel >> shift & 255)); };
  return {channel(0), channel(8), channel(16), channel(24)};
}

// For channels that are not negative and fit an int. [render.tones.drift] The nearest tone leans neither way.
inline Pixel store_moderate(Tones tones) {
  const auto channel = [](float tone) {
    const float half_up = tone + 0.5F;
    return static_cast<Pixel>(std::min(static_cast<int>(half_up), 255));
  };
  return channel(tones.r) | channel(tones.g) << 8 | channel(tones.b) << 16 | channel(tones.a) << 24;
}

// NaN becomes 0.
inline Tones clamped(Tones tones) {
  const auto channel = [](float tone) { return std::min(std::max(0.0F, tone), 255.0F); };
  return {channel(tones.r), channel(tones.g), channel(tones.b), channel(tones.a)};
}

inline Pixel store(Tones tones) { return store_moderate(clamped(tones)); }

// The fast paths take this many pixels at a time. So they may touch a few past a row's end, and a plane has room for
// that.
inline constexpr int lanes = 8;

// Stored pixels, rows from the top: a layer, a texture, or a picture of a pass.
class Plane : public Texture {
 public:
  explicit Plane(Size size = {}, Pixel pixel = 0)
      : size_(size), pixels_(static_cast<std::size_t>(size.w) * size.h + lanes, pixel) {}

  Size size() const { return size_; }
  Pixel* row(int y) { return pixels_.data() + static_cast<std::size_t>(y) * size_.w; }
  const Pixel* row(int y) const { return pixels_.data() + static_cast<std::size_t>(y) * size_.w; }
  // Zero outside.
  Pixel at(std::int64_t x, std::int64_t y) const {
    return x >= 0 && y >= 0 && x < size_.w && y < size_.h ? pixels_[y * size_.w + x] : 0;
  }

  void fill(Pixel pixel) { std::fill(pixels_.begin(), pixels_.end(), pixel); }
  // The box's bytes as they are, to the same place.
  void copy(const Image& image, IntBox box);
  // new(x, y) = old(x + by.x, y + by.y), wherever that is inside.
  void shift(Offset by);
  Image image() const;

 private:
  Size size_;
  std::vector<Pixel> pixels_;
};

Plane premultiplied(const Image& straight, IntBox box);

}  // namespace tycho::render::software
