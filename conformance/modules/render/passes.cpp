#include "conformance/modules/render/passes.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace tycho::conformance::render {
namespace {

using protocol::BadValue;
using protocol::Value;

void add_to(Color& sum, const Color& term, double weight) {
  for (int c = 0; c < 3; ++c) sum[c] = sum[c] + term[c] * weight;
}

int line_at(double at, int limit) { return static_cast<int>(std::clamp<double>(std::floor(at), 0, limit)); }

// [render.blur.layers] Shrunk to half its size, and then blurred along each axis.
Surface blur_layer(const Surface& from, double spread) {
  const Size size{(from.size().w + 1) / 2, (from.size().h + 1) / 2};
  const Surface shrunk(size, [&](int i, int j) {
    return from.bilinear({(i + 0.5) * from.size().w / size.w, (j + 0.5) * from.size().h / size.h});
  });
  const auto blurred = [&](const Surface& surface, double dx, double dy) {
    return Surface(size, [&](int i, int j) {
      Color sum;
      add_to(sum, surface.at(i, j), 0.227027);
      for (const double offset : {-3.230769, -1.384615, 1.384615, 3.230769}) {
        const Color sample = surface.bilinear({i + 0.5 + offset * dx, j + 0.5 + offset * dy});
        add_to(sum, sample, std::abs(offset) < 2 ? 0.316216 : 0.070270);
      }
      return sum;
    });
  };
  return blurred(blurred(shrunk, spread, 0), 0, spread);
}

class Blur {
 public:
  Blur(const Surface& lit, const Surface& glow, const Value& options)
      : lit_(lit),
        glow_(glow),
        near_(blur_layer(glow, 1)),
        far_(blur_layer(near_, 1.6)),
        near_weight_(options.number("near", 0.8)),
        far_weight_(options.number("far", 0.55)),
        time_(options.number("time", 0)) {
    for (std::size_t index = 0; index < options["wets"].size(); ++index) {
      const Value& wet = options["wets"][index];
      wets_.push_back({wet.number("x0"), wet.number("y0"), wet.number("x1"), wet.number("depth"), wet.number("k")});
    }
  }

  // [render.blur.wet]
  Color with_reflections(double x, double y) const {
    constexpr double float_error = 1e-3;  // In px.
    Color color = at(x, y);
    for (const Wet& wet : wets_) {
      const double d = std::floor(y) - wet.y0, inside = std::min(x - wet.x0, wet.x1 - x);
      if (d < 0 || d >= wet.depth || d > wet.y0 - 1) continue;
      const Maybe is_wet{inside > float_error, x >= wet.x0 && x<wet.x1, inside> - float_error};
      add_to(color,
             choose(
                 is_wet, [&] { return reflection(x, wet.y0, d); }, [] { return Color(); }),
             wet.k * (1 - d / wet.depth) * (std::fmod(d, 2) == 1 ? 0.8 : 1));
    }
    return color;
  }

 private:
  struct Wet {
    double x0, y0, x1, depth, k;
  };

  // [render.blur.sum]
  Color at(double x, double y) const {
    const Size view = lit_.size();
    Color color = lit_.at(line_at(x, view.w), line_at(y, view.h));
    add_to(color, glow_.at(line_at(x, view.w), line_at(y, view.h)), 1);
    const auto add_layer = [&](const Surface& layer, double by, double weight) {
      const Color sample = layer.bilinear({x / by, layer.size().h - (view.h - y) / by});
      add_to(color, opaque_color([&](int c) { return roundable(sample[c]); }), weight);
    };
    add_layer(near_, 2, near_weight_);
    add_layer(far_, 4, far_weight_);
    return color;
  }

  // [render.blur.ripple]
  Color reflection(double x, double shore, double d) const {
    constexpr double sine_error = 0.002;
    const double sine = d <= 2 ? 0 : std::sin(0.05 * d * d + 0.9 * d + 2 * time_);
    const double ripple = std::floor(sine + 0.5),
                 other = std::floor(sine + 0.5 - sine_error) + std::floor(sine + 0.5 + sine_error) - ripple;
    const auto shifted = [&](double by) { return at(std::floor(x) + by + 0.5, shore - d - 0.5); };
    return other == ripple ? shifted(ripple) : either(shifted(ripple), shifted(other));
  }

  const Surface &lit_, &glow_;
  Surface near_, far_;
  double near_weight_, far_weight_, time_;
  std::vector<Wet> wets_;
};

}  // namespace

LightMap::LightMap(const Value& light, Precision precision)
    : cells_(protocol::picture_from(light["cells"])),
      cell_(light.number("cell")),
      origin_{light["org"].number(0), light["org"].number(1)},
      precision_(precision) {
  if (cell_ <= 0 || cells_.size().w * cells_.size().h == 0) throw BadValue("a bad light");
}

Surface plain_light(const Surface& scene) {
  return {scene.size(), [&](int x, int y) {
            Color color = scene.at(x, y);
            color[3] = 255;
            return color;
          }};
}

// [render.light.smooth]
Surface smooth_light(const Surface& scene, const LightMap& map, double add) {
  return {scene.size(), [&](int x, int y) {
            const Color color = scene.at(x, y), light = map.filtered(x, y);
            return opaque_color([&](int c) { return product(color[c] + 255 * add, light[c]); });
          }};
}

// [render.stepped.band] [render.stepped.dither] [render.stepped.color]
Surface stepped_light(const Surface& scene, const LightMap& map, const Value& light, Point camera) {
  static constexpr int dither[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  const int bands = light.integer("bands", 4);
  const std::vector<double> dark = light.has("dark") ? light.numbers("dark") : std::vector{0.2, 0.12, 0.36};
  if (bands < 1 || dark.size() != 3) throw BadValue("a bad stepped light");
  const auto place = [](double at) { return static_cast<int>(std::fmod(at, 4) + 4) % 4; };
  return {scene.size(), [&](int x, int y) {
            const Color color = scene.at(x, y), level = map.exact(x, y);
            const double most = std::max({level[0].ruled, level[1].ruled, level[2].ruled}) / 255;
            const double sum = most * bands + (dither[place(y - camera.y)][place(x - camera.x)] + 0.5) / 16;
            const auto banded = [&](double error) {
              const double q = std::floor(sum + error) / bands;
              return opaque_color([&](int c) {
                return color[c] * (std::max(level[c].ruled / 255 + q - most, 0.0) + (1 - q) * dark[c]);
              });
            };
            return either(either(banded(0), banded(-0.001)), banded(0.001));
          }};
}

// [render.bloom.grid] [render.bloom.mean]
std::vector<BloomTable> bloom_tables(const Surface& glow, const Value& passes, Point camera) {
  const Size view = glow.size();
  std::vector<BloomTable> tables;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const double s = passes[pass].number(0);
    const Point corner{camera.x + s * std::floor(-camera.x / s), camera.y + s * std::floor(-camera.y / s)};
    const Size size{static_cast<int>(std::ceil(view.w / s)) + 2, static_cast<int>(std::ceil(view.h / s)) + 2};
    const auto mean = [&](int i, int j) {
      const double x0 = std::floor(corner.x + i * s), x1 = std::floor(corner.x + (i + 1) * s);
      const double y0 = std::floor(corner.y + j * s), y1 = std::floor(corner.y + (j + 1) * s);
      Color sum;
      for (int y = line_at(y0, view.h); y < line_at(y1, view.h); ++y) {
        for (int x = line_at(x0, view.w); x < line_at(x1, view.w); ++x) add_to(sum, glow.at(x, y), 1);
      }
      return opaque_color([&](int c) { return sum[c] * (1 / std::max((x1 - x0) * (y1 - y0), 1.0)); });
    };
    tables.push_back({{size, mean}, corner, s, passes[pass].number(1)});
  }
  return tables;
}

// [render.bloom.sum] [render.bloom.canvas]
Surface finish_with_bloom(const Surface& lit, const std::vector<BloomTable>& tables, Size canvas, Precision precision) {
  return {canvas, [&](int x, int y) {
            if (!lit.has(x, y)) return opaque_black;
            Color color = lit.at(x, y);
            for (const auto& [cells, corner, cell, strength] : tables) {
              const Point at{(x + 0.5 - corner.x) / cell, (y + 0.5 - corner.y) / cell};
              add_to(color, cells.filtered(at, precision), strength);
            }
            color[3] = 255;
            return color;
          }};
}

// [render.blur.out] [render.blur.fade]
Surface finish_with_blur(const Surface& lit, const Surface& glow, const Value& options, Size canvas) {
  const Blur blur(lit, glow, options);
  const double out = options.integer("out"), kept = 1 - std::clamp(options.number("fade", 0), 0.0, 1.0);
  return {canvas, [&](int x, int y) {
            const Color color = blur.with_reflections((x + 0.5) / out, (y + 0.5) / out);
            return opaque_color([&](int c) { return clamped(color[c]) * kept; });
          }};
}

}  // namespace tycho::conformance::render
