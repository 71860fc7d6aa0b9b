#include <cmath>
#include <optional>

#include "tycho/render/software/detail/finish.hpp"
#include "tycho/render/software/detail/sample.hpp"

namespace tycho::render::software {
namespace {

struct Sample {
  double offset;
  float weight;
};

constexpr Sample kernel[] = {
    {0, 0.227027F}, {-1.384615, 0.316216F}, {1.384615, 0.316216F}, {-3.230769, 0.070270F}, {3.230769, 0.070270F}};

// A stored picture whose texels are weighted sums of samples of `from`, each `offset` steps from the texel's centre.
Plane resampled(const Plane& from, Size size, std::span<const Sample> samples, Point step) {
  std::vector<RowSampler> samplers;
  for (const Sample& sample : samples) {
    samplers.emplace_back(from, size.w,
                          [&](int i) { return (i + 0.5) * from.size().w / size.w + sample.offset * step.x; });
  }
  Plane plane(size);
  std::vector<Tones> sums;
  for (int j = 0; j < size.h; ++j) {
    sums.assign(size.w, {});
    for (std::size_t index = 0; index < samples.size(); ++index) {
      const double v = (j + 0.5) * from.size().h / size.h + samples[index].offset * step.y;
      samplers[index].add(v, samples[index].weight, sums);
    }
    std::transform(sums.begin(), sums.end(), plane.row(j), store_moderate);
  }
  return plane;
}

// [render.blur.layers] Halving twice, rounded up, is ⌈w/4⌉.
Plane halved_and_blurred(const Plane& from, double spread) {
  const Size size{(from.size().w + 1) / 2, (from.size().h + 1) / 2};
  constexpr Sample centre[] = {{0, 1}};
  const Plane shrunk = resampled(from, size, centre, {});
  return resampled(resampled(shrunk, size, kernel, {spread, 0}), size, kernel, {0, spread});
}

// [render.blur.sum] The spec's V.
struct Glowing {
  const Plane &lit, &glow;
  Plane near, far;
  float near_weight, far_weight;

  double near_v(double y) const { return near.size().h - (lit.size().h - y) / 2; }
  double far_v(double y) const { return far.size().h - (lit.size().h - y) / 4; }
  int column(double x) const { return static_cast<int>(held(x, 0, lit.size().w - 1)); }
  int row(double y) const { return static_cast<int>(held(y, 0, lit.size().h - 1)); }
  Tones sharp(int x, int y) const { return load(lit.row(y)[x]) + load(glow.row(y)[x]); }

  Tones at(double x, double y) const {
    return sharp(column(x), row(y)) + bilinear(near, x / 2, near_v(y)) * near_weight +
           bilinear(far, x / 4, far_v(y)) * far_weight;
  }
};

// [render.blur.ripple]
double ripple(double depth, double time) {
  return depth <= 2 ? 0 : std::floor(direction(0.05 * depth * depth + 0.9 * depth + 2 * time).y + 0.5);
}

// [render.blur.wet] What the strips add to each canvas pixel in a row of the view. `xs` are the pixels' view x.
void reflect(const Glowing& picture, const Blur& blur, double view_row, const std::vector<double>& xs,
             std::vector<Tones>& gains) {
  gains.assign(xs.size(), {});
  for (const Wet& wet : blur.wets) {
    const double d = view_row - wet.y0;
    if (d < 0 || d >= wet.depth || d > wet.y0 - 1) continue;
    const auto weight = static_cast<float>(wet.k * (1 - d / wet.depth) * (std::fmod(d, 2) == 1 ? 0.8 : 1));
    const double shift = ripple(d, blur.time) + 0.5;
    for (auto x = std::lower_bound(xs.begin(), xs.end(), wet.x0); x != xs.end() && *x < wet.x1; ++x) {
      Tones& gain = gains[x - xs.begin()];
      gain = gain + picture.at(std::floor(*x) + shift, wet.y0 - d - 0.5) * weight;
    }
  }
}

}  // namespace

// [render.blur.out] [render.blur.fade]
void finish_with_blur(const Plane& lit, const Plane& glow, const Blur& blur, Plane& canvas) {
  Glowing picture{
      lit, glow, halved_and_blurred(glow, 1), Plane(), static_cast<float>(blur.near), static_cast<float>(blur.far)};
  picture.far = halved_and_blurred(picture.near, 1.6);

  const int w = canvas.size().w;
  std::vector<double> xs(w);
  std::vector<int> columns(w);
  for (int x = 0; x < w; ++x) {
    xs[x] = (x + 0.5) / blur.out;
    columns[x] = picture.column(xs[x]);
  }
  RowSampler near(picture.near, w, [&](int x) { return xs[x] / 2; });
  RowSampler far(picture.far, w, [&](int x) { return xs[x] / 4; });
  const auto kept = static_cast<float>(1 - std::clamp(blur.fade, 0.0, 1.0));

  // All but the two layers is the same for each canvas row of one view row.
  std::vector<Tones> blocks, sums;
  std::optional<double> view_row;
  for (int canvas_row = 0; canvas_row < canvas.size().h; ++canvas_row) {
    const double y = (canvas_row + 0.5) / blur.out;
    if (view_row != std::floor(y)) {
      view_row = std::floor(y);
      reflect(picture, blur, *view_row, xs, blocks);
      const int row = picture.row(y);
      for (int x = 0; x < w; ++x) blocks[x] = blocks[x] + picture.sharp(columns[x], row);
    }
    sums = blocks;
    near.add(picture.near_v(y), picture.near_weight, sums);
    far.add(picture.far_v(y), picture.far_weight, sums);
    std::transform(sums.begin(), sums.end(), canvas.row(canvas_row),
                   [&](Tones sum) { return store_moderate(clamped(sum) * kept) | opaque_black; });
  }
}

}  // namespace tycho::render::software
