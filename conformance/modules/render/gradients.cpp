#include "conformance/modules/render/gradients.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace tycho::conformance::render {

using protocol::BadValue;

Color flat_source(const Color& straight, double alpha) {
  const Tone opacity = roundable(roundable(straight[3]) * alpha);
  return by_channel([&](int c) { return c < 3 ? roundable(product(roundable(straight[c]), opacity)) : opacity; });
}

Gradient::Gradient(const protocol::Value& style, Precision precision)
    : precision_(precision), radial_(style.has("radial")), numbers_(style.numbers(radial_ ? "radial" : "linear")) {
  if (numbers_.size() != (radial_ ? 6 : 4) || (radial_ && std::min(numbers_[2], numbers_[5]) < 0))
    throw BadValue("a bad gradient");
  for (const protocol::Value& stop : style.list("stops")) {
    const std::optional<Straight> color = css_color(stop.text(1));
    if (!color || stop.number(0) < 0 || stop.number(0) > 1) throw BadValue("a bad stop");
    stops_.emplace_back(stop.number(0), *color);
  }
  std::ranges::stable_sort(stops_, {}, &std::pair<double, Straight>::first);
}

// [render.gradient.stops]
Color Gradient::straight_at(double offset) const {
  if (stops_.empty()) return {};
  const auto next = std::ranges::upper_bound(stops_, offset, {}, &std::pair<double, Straight>::first);
  const auto &from = next == stops_.begin() ? *next : next[-1], &to = next == stops_.end() ? from : *next;
  const double share = &from == &to ? 0 : (offset - from.first) / (to.first - from.first);
  return by_channel([&](int c) { return Tone(from.second[c] * (1 - share) + to.second[c] * share); });
}

std::vector<Color> Gradient::strips(Quad& quad, double alpha) const {
  const double dx = numbers_[2] - numbers_[0], dy = numbers_[3] - numbers_[1], squared = dx * dx + dy * dy;
  const auto [x, y, w, h] = quad.rect;
  const bool rows = std::abs(dy) >= std::abs(dx);
  const double count = rows ? quad.rows = h : quad.columns = w;
  if (count > 65536) throw BadValue("too many strips");
  std::vector<Color> sources;
  for (int strip = 0; strip < count && squared > 0; ++strip) {
    const Point at = rows ? Point{x + w / 2, y + strip + 0.5} : Point{x + strip + 0.5, y + h / 2};
    const double offset = ((at.x - numbers_[0]) * dx + (at.y - numbers_[1]) * dy) / squared;
    const double slip = precision_.weights / std::sqrt(squared);  // It shows where two stops share an offset.
    const Color straight = either(either(straight_at(offset), straight_at(offset - slip)), straight_at(offset + slip));
    sources.push_back(flat_source(straight, alpha));
  }
  return sources;
}

// [render.gradient.circles] The point is on the circle of t where a·t² − 2·b·t + c = 0.
Color Gradient::radial_texel(Point at) const {
  const double px = at.x - numbers_[0], py = at.y - numbers_[1], r = numbers_[2];
  const double dx = numbers_[3] - numbers_[0], dy = numbers_[4] - numbers_[1], dr = numbers_[5] - r;
  const double a = dx * dx + dy * dy - dr * dr, b = px * dx + py * dy + r * dr, c = px * px + py * py - r * r;
  const double root = std::sqrt(b * b - a * c), sum = b + std::copysign(root, b);
  std::optional<double> largest;
  for (const double t : {sum / a, c / sum}) {
    if (std::isfinite(t) && r + t * dr >= -1e-9) largest = std::max(t, largest.value_or(t));
  }
  if (!largest) return {};
  const Color straight = straight_at(std::clamp(*largest, 0.0, 1.0));
  const auto dithered = [&](int channel) {
    const Tone tone = straight[channel];
    const int by = tone.ruled > 0 && tone.ruled < 255 ? precision_.radial_tones : 0;
    return Tone(tone.low - by, tone.ruled, tone.high + by);
  };
  return flat_source(by_channel(dithered), 1);
}

Surface Gradient::picture(Rect rect, Size texels) const {
  return {texels, [&](int x, int y) {
            const auto texel = [&](double dx, double dy) {
              return radial_texel(
                  {rect.x + (x + 0.5 + dx) * rect.w / texels.w, rect.y + (y + 0.5 + dy) * rect.h / texels.h});
            };
            const double slip = precision_.weights;  // It shows at a cone's edge, and where two stops share an offset.
            Color color = texel(0, 0);
            if (slip == 0) return color;
            for (const Point by : {Point{slip, 0}, {-slip, 0}, {0, slip}, {0, -slip}})
              color = either(color, texel(by.x, by.y));
            return color;
          }};
}

}  // namespace tycho::conformance::render
