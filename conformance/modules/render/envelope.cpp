#include "conformance/modules/render/envelope.hpp"

#include <algorithm>
#include <cmath>

#include "conformance/runner/judge/tolerance.hpp"

namespace tycho::conformance::render {
namespace {

// What doubles may leave of a whole number.
constexpr double rounding_error = 1e-9;
// A copy is exact on every driver that we know, but GL does not promise even that.
constexpr double least_error = 1;
// A filter's weights may be 1/256 off. That moves a sample by up to a tone along each axis, but not a whole picture one
// way.
constexpr double mean_for_weights = 0.25;
constexpr int tones_for_weights = 2, tones_for_floats = 1;

}  // namespace

Tone operator+(Tone one, Tone other) { return {one.low + other.low, one.ruled + other.ruled, one.high + other.high}; }
Tone operator*(Tone tone, double factor) { return {tone.low * factor, tone.ruled * factor, tone.high * factor}; }

Tone product(Tone one, Tone other) {
  return {one.low * other.low / 255, one.ruled * other.ruled / 255, one.high * other.high / 255};
}

Tone complement(Tone tone) { return {255 - tone.high, 255 - tone.ruled, 255 - tone.low}; }
Tone clamped(Tone tone) { return {std::min(tone.low, 255.0), std::min(tone.ruled, 255.0), std::min(tone.high, 255.0)}; }

Tone roundable(Tone tone) {
  return {std::floor(tone.low + rounding_error), tone.ruled, std::ceil(tone.high - rounding_error)};
}

Tone stored(Tone tone) {
  tone = roundable(clamped(tone));
  tone.ruled = std::floor(tone.ruled + 0.5);
  return tone;
}

Sheet::Sheet(Size size, const std::function<Tone(int x, int y)>& tone) : size_(size) {
  tones_.reserve(static_cast<std::size_t>(size.w) * size.h);
  for (int y = 0; y < size.h; ++y) {
    for (int x = 0; x < size.w; ++x) tones_.push_back(tone(x, y));
  }
}

Sheet::Sheet(const Picture& picture, int channel)
    : Sheet({picture.w, picture.h},
            [&](int x, int y) { return Tone(picture.rgba[(y * picture.w + x) * 4 + channel]); }) {}

Tone Sheet::at(int x, int y) const {
  return tones_[std::clamp(y, 0, size_.h - 1) * size_.w + std::clamp(x, 0, size_.w - 1)];
}

Tone Sheet::bilinear(double u, double v) const {
  const int x = static_cast<int>(std::floor(u - 0.5)), y = static_cast<int>(std::floor(v - 0.5));
  const double right = u - 0.5 - x, down = v - 0.5 - y;
  const auto row = [&](int at_y) { return at(x, at_y) * (1 - right) + at(x + 1, at_y) * right; };
  return down == 0 ? row(y) : row(y) * (1 - down) + row(y + 1) * down;
}

Sheet bloom_table(const Sheet& glow, int cell) {
  const Size view = glow.size();
  return {{(view.w + cell - 1) / cell + 2, (view.h + cell - 1) / cell + 2}, [&](int i, int j) {
            Tone sum;
            for (int y = j * cell; y < std::min((j + 1) * cell, view.h); ++y) {
              for (int x = i * cell; x < std::min((i + 1) * cell, view.w); ++x) sum = sum + glow.at(x, y);
            }
            return stored(sum * (1.0 / (cell * cell)));
          }};
}

Sheet blur_layer(const Sheet& from, double spread) {
  const Size size{(from.size().w + 1) / 2, (from.size().h + 1) / 2};
  const Sheet shrunk(size, [&](int i, int j) {
    return stored(from.bilinear((i + 0.5) * from.size().w / size.w, (j + 0.5) * from.size().h / size.h));
  });
  const auto blurred = [&](const Sheet& sheet, double dx, double dy) {
    return Sheet(size, [&](int i, int j) {
      const auto sample = [&](double offset) { return sheet.bilinear(i + 0.5 + offset * dx, j + 0.5 + offset * dy); };
      return stored(sheet.at(i, j) * 0.227027 + (sample(-1.384615) + sample(1.384615)) * 0.316216 +
                    (sample(-3.230769) + sample(3.230769)) * 0.070270);
    });
  };
  return blurred(blurred(shrunk, spread, 0), 0, spread);
}

void want_within_envelope(Step& read, const std::array<Sheet, 4>& channels, bool filtered) {
  const auto [w, h] = channels[0].size();
  Picture want{w, h, std::vector<std::uint8_t>(std::size_t{4} * w * h)};
  double worst = 0, mean = 0;
  for (int channel = 0; channel < 4; ++channel) {
    double below = 0, above = 0, pixels = 0;
    for (int at = 0; at < w * h; ++at) {
      const Tone tone = channels[channel].at(at % w, at / w);
      want.rgba[at * 4 + channel] = static_cast<std::uint8_t>(tone.ruled);
      worst = std::max({worst, tone.ruled - tone.low, tone.high - tone.ruled});
      if (tone.ruled == 0 || tone.ruled == 255) continue;
      below += tone.ruled - tone.low;
      above += tone.high - tone.ruled;
      ++pixels;
    }
    if (pixels >= Tolerance::least_pixels_for_mean) mean = std::max({mean, below / pixels, above / pixels});
  }
  const int margin = worst == 0 ? 0 : filtered ? tones_for_weights : tones_for_floats;
  read.want = to_value(want);
  read.tolerance = object({{"tone", std::max(worst, least_error) + margin},
                           {"mean", std::ceil(100 * (std::max(mean, least_error) + mean_for_weights)) / 100}});
}

}  // namespace tycho::conformance::render
