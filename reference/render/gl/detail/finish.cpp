#include "tycho/render/gl/detail/finish.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tycho::render::gl {
namespace {

Size shrunk(Size size, double by) {
  return {static_cast<int>(std::ceil(size.w / by)), static_cast<int>(std::ceil(size.h / by))};
}

Size table_size(Size view, double cell) { return {shrunk(view, cell).w + 2, shrunk(view, cell).h + 2}; }

Size largest_table(Size view, const std::vector<BloomPass>& passes) {
  return passes.empty() ? Size{1, 1} : table_size(view, std::ranges::min(passes, {}, &BloomPass::cell).cell);
}

void append(std::vector<float>& numbers, std::initializer_list<double> more) {
  for (const double number : more) numbers.push_back(static_cast<float>(number));
}

// [render.blur.wet] [render.blur.ripple] blur_finish.frag's u_wets. A shader's sine is too coarse for deep strips.
Surface wet_rows(Device& device, const Blur& blur, Size canvas) {
  const Size size{2 * static_cast<int>(blur.wets.size()) + 1, shrunk(canvas, blur.out).h};
  const auto column = [&](double x) { return std::ceil(x * blur.out - 0.5); };
  std::vector<float> numbers;
  for (int y = 0; y < size.h; ++y) {
    for (const Wet& wet : blur.wets) {
      const double d = y - wet.y0;
      if (!(d >= 0 && d < wet.depth && d <= wet.y0 - 1)) continue;
      const double ripple = d > 2 ? std::floor(std::sin(0.05 * d * d + 0.9 * d + 2 * blur.time) + 0.5) : 0;
      const double weight = wet.k * (1 - d / wet.depth) * (std::fmod(d, 2) == 1 ? 0.8 : 1);
      append(numbers, {1, column(wet.x0), column(wet.x1), weight, ripple, wet.y0 - d - 0.5, 0, 0});
    }
    numbers.resize(std::size_t{4} * size.w * (y + 1));
  }
  return Surface::of_numbers(device, size, numbers);
}

}  // namespace

GridBloom::GridBloom(Device& device, Size view, std::vector<BloomPass> passes)
    : device_(device),
      passes_(std::move(passes)),
      tables_(device, largest_table(view, passes_), GL_RGBA8, std::max(static_cast<int>(passes_.size()), 1)),
      row_sums_(device, {tables_.size().w, view.h}, GL_RGBA32UI) {}

// [render.bloom.grid] The cells' edges are floored here, in doubles.
void GridBloom::make_tables(const Surface& glow, Point camera) {
  placed_.clear();
  for (int page = 0; page < std::ssize(passes_); ++page) {
    const auto [cell, strength] = passes_[page];
    const Point corner{camera.x + cell * std::floor(-camera.x / cell), camera.y + cell * std::floor(-camera.y / cell)};
    append(placed_, {corner.x, corner.y, cell, strength});

    const Size size = table_size(glow.size(), cell);
    const int count = std::max(size.w, size.h) + 1;
    std::vector<float> numbers;
    for (int i = 0; i < count; ++i)
      append(numbers, {std::floor(corner.x + i * cell), std::floor(corner.y + i * cell), 0, 0});
    const Surface edges = Surface::of_numbers(device_, {count, 1}, numbers);

    row_sums_.target();
    device_.gl().Viewport(0, 0, size.w, glow.size().h);
    Pass(device_, "bloom_rows.frag").sample("u_glow", glow).sample("u_edges", edges).cover();
    tables_.target(page);
    device_.gl().Viewport(0, 0, size.w, size.h);
    Pass(device_, "bloom_cells.frag").sample("u_sums", row_sums_).sample("u_edges", edges).cover();
  }
}

void GridBloom::give(Pass& pass) const {
  pass.sample("u_tables", tables_)
      .set("u_pass_count", static_cast<int>(placed_.size() / 4))
      .set_array("u_passes", placed_);
}

Blurrer::Blurrer(Device& device, Size view)
    : device_(device),
      near_{{device, shrunk(view, 2)}, {device, shrunk(view, 2)}},
      far_{{device, shrunk(view, 4)}, {device, shrunk(view, 4)}} {}

// [render.blur.layers]
void Blurrer::make(const Level& level, const Surface& from, double spread) const {
  const Size size = level.picture.size();
  Pass(device_, "shrink.frag").sample("u_from", from).set("u_size", Offset{size.w, size.h}).draw_to(level.picture);
  const auto blur = [&](const Surface& source, Offset axis, const Surface& target) {
    Pass(device_, "blur.frag").sample("u_from", source).set("u_axis", axis).set("u_spread", {spread}).draw_to(target);
  };
  blur(level.picture, {1, 0}, level.spare);
  blur(level.spare, {0, 1}, level.picture);
}

void Blurrer::finish(const Surface& lit, const Surface& glow, const Blur& blur, const Surface& canvas) const {
  make(near_, glow, 1);
  make(far_, near_.picture, 1.6);
  std::optional<Surface> wets;
  if (!blur.wets.empty()) wets = wet_rows(device_, blur, canvas.size());
  Pass pass(device_, device_.embedded_program("view.vert", "blur_finish.frag", wets ? "#define WET\n" : ""));
  if (wets) pass.sample("u_wets", *wets);
  pass.sample("u_lit", lit)
      .sample("u_glow", glow)
      .sample("u_near", near_.picture)
      .sample("u_far", far_.picture)
      .set("u_weights", {blur.near, blur.far})
      .set("u_out", {blur.out})
      .set("u_fade", {std::clamp(blur.fade, 0.0, 1.0)})
      .set("u_canvas_rows", canvas.size().h)
      .draw_to(canvas);
}

}  // namespace tycho::render::gl
