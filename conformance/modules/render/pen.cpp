#include "conformance/modules/render/pen.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace tycho::conformance::render {
namespace {

using protocol::BadValue;
using protocol::Value;

// [render.quad.negative]
Rect rect_at(const Value& args, int at) {
  return Rect{args.number(at), args.number(at + 1), args.number(at + 2), args.number(at + 3)}.normalized();
}

bool has_area(const Quad& quad) { return quad.transform.determinant() * quad.rect.w * quad.rect.h != 0; }

}  // namespace

std::optional<Stroke> Pen::call(const std::string& name, const Value& args) {
  const auto n = [&](int index) { return args.number(index); };
  if (name == "fillRect") return fill(rect_at(args, 0));
  if (name == "drawImage" || name == "drawPixels") return picture(args, name == "drawImage");
  if (name == "clearRect") {
    Stroke stroke = stroke_of({{}, rect_at(args, 0)});
    stroke.mode = Mode::destination_out;
    stroke.strips = {opaque_black};
    return stroke;
  }
  Matrix& m = now_.transform;
  if (name == "set") set(args.text(0), args[1]);
  if (name == "clipRect") now_.clips.push_back(stroke_of({{}, rect_at(args, 0)}).quad);
  if (name == "translate") m = m * Matrix{1, 0, 0, 1, n(0), n(1)};
  if (name == "scale") m = m * Matrix{n(0), 0, 0, n(1)};
  if (name == "rotate") m = m * Matrix{std::cos(n(0)), std::sin(n(0)), -std::sin(n(0)), std::cos(n(0))};
  if (name == "setTransform") m = {n(0), n(1), n(2), n(3), n(4), n(5)};
  if (name == "save") saved_.push_back(now_);
  if (name == "restore" && !saved_.empty()) {
    now_ = std::move(saved_.back());
    saved_.pop_back();
  }
  return {};
}

// [render.context.ignored]
void Pen::set(const std::string& property, const Value& value) {
  if (property == "fillStyle" && !value.is_text()) {
    now_.gradient = std::make_shared<const Gradient>(value, precision_);
  } else if (property == "fillStyle") {
    const std::optional<Straight> color = css_color(value.as_text());
    if (color) now_.color = *color, now_.gradient.reset();
  } else if (property == "globalAlpha") {
    if (value.as_number() >= 0 && value.as_number() <= 1) now_.alpha = value.as_number();
  } else if (property == "globalCompositeOperation") {
    constexpr std::array modes{"source-over", "lighter", "destination-out", "multiply"};
    const std::size_t index = std::ranges::find(modes, value.as_text()) - modes.begin();
    if (index < modes.size()) now_.mode = static_cast<Mode>(index);
  } else if (property == "tint") {
    now_.tint = value.is_null() ? State().tint : std::array{value.number(0), value.number(1), value.number(2)};
  } else if (property == "imageSmoothingEnabled") {
    now_.smooths = value.as_boolean();
  } else if (property == "lightMap") {
    now_.light_map = value.as_boolean();
  }
}

Stroke Pen::stroke_of(Quad quad) const {
  quad.transform = now_.transform;
  const auto [x, y, w, h] = quad.rect;
  for (const Point corner : {Point{x, y}, {x + w, y}, {x, y + h}, {x + w, y + h}}) {
    const Point placed = quad.transform(corner);
    if (!(std::abs(placed.x) <= 1e12 && std::abs(placed.y) <= 1e12)) throw BadValue("a corner past the limits");
  }
  const double alpha = now_.alpha;
  return {.quad = quad,
          .clips = now_.clips,
          .mode = now_.mode,
          .gain = {now_.tint[0] * alpha, now_.tint[1] * alpha, now_.tint[2] * alpha, alpha},
          .light_map = now_.light_map};
}

std::optional<Stroke> Pen::fill(Rect rect) const {
  Stroke stroke = stroke_of({{}, rect});
  if (now_.alpha == 0 || !has_area(stroke.quad)) return {};
  if (now_.gradient && now_.gradient->is_radial()) return fill_radial(rect);
  if (now_.gradient) {
    stroke.strips = now_.gradient->strips(stroke.quad, now_.alpha);
  } else {
    stroke.strips = {flat_source(by_channel([&](int c) { return Tone(now_.color[c]); }), now_.alpha)};
  }
  if (stroke.strips.empty()) return {};
  return stroke;
}

// [render.gradient.radial] Once a sine went into a side's length, its last bits decide the count of texels.
Stroke Pen::fill_radial(Rect rect) const {
  const Matrix& m = now_.transform;
  const double across = rect.w * std::sqrt(m.a * m.a + m.b * m.b), down = rect.h * std::sqrt(m.c * m.c + m.d * m.d);
  const auto texels = [](double side, double error) { return std::max(std::ceil(side + error), 1.0); };
  const Point fewest{texels(across, -1e-9), texels(down, -1e-9)};
  if (std::max(fewest.x, fewest.y) > protocol::max_picture_side || fewest.x * fewest.y > protocol::max_picture_pixels)
    throw BadValue("a radial gradient past the limits");
  Stroke stroke = stroke_of({{}, rect, fewest.x, fewest.y});
  const bool is_exact = lockstep_ || (m.b == 0 && m.c == 0);
  const Point most = is_exact ? fewest : Point{texels(across, 1e-9), texels(down, 1e-9)};
  for (int h = static_cast<int>(fewest.y); h <= most.y; ++h) {
    for (int w = static_cast<int>(fewest.x); w <= most.x; ++w)
      add_looks(stroke, std::make_shared<const Surface>(now_.gradient->picture(rect, {w, h})), {0, 0, 1.0 * w, 1.0 * h},
                true);
  }
  return stroke;
}

std::optional<Stroke> Pen::picture(const Value& args, bool keeps) const {
  const std::string& name = args.text(0);
  const Size size = textures_.size_of(name);
  if (keeps && args.size() != 3 && args.size() != 5 && args.size() != 9) throw BadValue("a drawImage of no known form");
  const bool cropped = !keeps || args.size() == 9;
  const Rect source = cropped ? rect_at(args, 1) : Rect{0, 0, 1.0 * size.w, 1.0 * size.h};
  const int at = cropped ? 5 : 1;
  const Rect to{args.number(at), args.number(at + 1), args.number(at + 2, cropped ? args.number(3) : size.w),
                args.number(at + 3, cropped ? args.number(4) : size.h)};
  const Cut cut = source.w * source.h > 0 ? cut_to(size, source, to.normalized()) : Cut{};
  Stroke stroke = stroke_of(cut.quad);
  const bool draws = now_.alpha > 0 && has_area(stroke.quad);
  if (!draws && (lockstep_ || !keeps)) return {};  // [render.lockstep.first]
  const std::vector<Textures::Shared> textures =
      keeps ? textures_.drawn(name, draws && (lockstep_ || surely_shows(stroke, view_)))
            : std::vector{textures_.current(name)};
  if (!draws) return {};
  const Rect shown{cut.first_texel.x, cut.first_texel.y, cut.quad.columns, cut.quad.rows};
  for (const Textures::Shared& texture : textures) add_looks(stroke, texture, shown, now_.smooths);
  return stroke;
}

// [render.picture.smooth]
void Pen::add_looks(Stroke& stroke, const Textures::Shared& texture, Rect source, bool smooths) const {
  const Quad quad{stroke.quad.transform, stroke.quad.rect, source.w, source.h};
  const bool smoothed = smooths && is_scaled(quad);
  stroke.looks.push_back({texture, source, smoothed});
  if (smooths && !lockstep_ && smoothing_is_open(quad)) stroke.looks.push_back({texture, source, !smoothed});
}

}  // namespace tycho::conformance::render
