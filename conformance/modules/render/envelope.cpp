#include "conformance/modules/render/envelope.hpp"

#include <cstddef>

namespace tycho::conformance::render {
namespace {

// A filter is linear between the texels' centres, so it turns only at those.
template <typename Visit>
void for_ends_and_centres(double least, double most, const Visit& visit) {
  visit(least);
  for (int texel = static_cast<int>(std::floor(least + 0.5)); texel + 0.5 < most; ++texel) visit(texel + 0.5);
  if (most > least) visit(most);
}

Point inside(Point at, Size size) { return {std::clamp(at.x, 0.5, size.w - 0.5), std::clamp(at.y, 0.5, size.h - 0.5)}; }

}  // namespace

Surface::Surface(Size size, const Color& everywhere) : size_(size), pixels_(1) {
  store(0, 0, everywhere);
  pixels_.resize(static_cast<std::size_t>(size.w) * size.h, pixels_[0]);
}

Surface::Surface(Size size, const std::function<Color(int x, int y)>& color) : Surface(size, Color()) {
  for (int y = 0; y < size.h; ++y) {
    for (int x = 0; x < size.w; ++x) store(x, y, color(x, y));
  }
}

Surface::Surface(const protocol::Picture& bytes) : Surface({bytes.w, bytes.h}, Color()) {
  for (std::size_t at = 0; at < bytes.rgba.size(); ++at)
    pixels_[at / 4][at % 4] = {bytes.rgba[at], bytes.rgba[at], bytes.rgba[at]};
}

Color Surface::at(int x, int y) const {
  const auto& pixel = pixels_[std::clamp(y, 0, size_.h - 1) * size_.w + std::clamp(x, 0, size_.w - 1)];
  return by_channel([&](int c) { return Tone(pixel[c].low, pixel[c].ruled, pixel[c].high); });
}

void Surface::store(int x, int y, const Color& color) {
  for (int c = 0; c < 4; ++c) {
    const Tone tone = stored(color[c]);
    pixels_[y * size_.w + x][c] = {static_cast<std::uint8_t>(tone.low), static_cast<std::uint8_t>(tone.ruled),
                                   static_cast<std::uint8_t>(tone.high)};
  }
}

Color Surface::bilinear(Point at) const {
  const auto [u, v] = inside(at, size_);
  const int x = static_cast<int>(u - 0.5), y = static_cast<int>(v - 0.5);
  const auto mix = [](const Color& from, const Color& to, double share) {
    return by_channel([&](int c) { return from[c] * (1 - share) + to[c] * share; });
  };
  const double right = u - 0.5 - x, down = v - 0.5 - y;
  const auto row = [&](int of) {
    return right == 0 ? this->at(x, of) : mix(this->at(x, of), this->at(x + 1, of), right);
  };
  return down == 0 ? row(y) : mix(row(y), row(y + 1), down);
}

void Surface::extreme_samples(Point least, Point most, const std::function<void(const Color&)>& take) const {
  least = inside(least, size_);
  most = inside(most, size_);
  for_ends_and_centres(least.y, most.y, [&](double v) {
    for_ends_and_centres(least.x, most.x, [&](double u) { take(bilinear({u, v})); });
  });
}

Color Surface::filtered(Point at, Precision precision) const {
  Color color = bilinear(at);
  const double slip = precision.weights;
  extreme_samples({at.x - slip, at.y - slip}, {at.x + slip, at.y + slip},
                  [&](const Color& sample) { color = either(color, sample); });
  return by_channel([&](int c) { return roundable(color[c]); });
}

protocol::Picture Surface::picture(double Tone::*which) const {
  protocol::Picture picture{size_.w, size_.h};
  picture.rgba.reserve(pixels_.size() * 4);
  for (int y = 0; y < size_.h; ++y) {
    for (int x = 0; x < size_.w; ++x) {
      for (const Tone& tone : at(x, y)) picture.rgba.push_back(static_cast<std::uint8_t>(tone.*which));
    }
  }
  return picture;
}

}  // namespace tycho::conformance::render
