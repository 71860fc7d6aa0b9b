#include "tycho/render/context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tycho/render/limits.hpp"

namespace tycho::render {
namespace {

// What a few roundings may leave of a length that should be whole, or zero.
constexpr double rounding_error = 1e-9;

double length(Point side) { return std::sqrt(dot(side, side)); }

// [render.quad.negative]
Rect normalized(const Rect& rect) {
  return {rect.x + std::min(rect.w, 0.0), rect.y + std::min(rect.h, 0.0), std::abs(rect.w), std::abs(rect.h)};
}

bool is_upright(Point side) { return std::min(std::abs(side.x), std::abs(side.y)) < rounding_error; }

bool has_area(const Corners& shape) { return cross(shape[1] - shape[0], shape[2] - shape[0]) != 0; }

// [render.picture.smooth] [render.lockstep.scaled]
bool is_scaled(const Quad& quad) {
  return std::abs(length(quad.corners[1] - quad.corners[0]) - quad.texels.w) > 0.001 ||
         std::abs(length(quad.corners[2] - quad.corners[0]) - quad.texels.h) > 0.001;
}

// [render.picture.cut] Along one axis. False if nothing is left.
inline bool cut(double& from, double& from_size, double& to, double& to_size, int limit) {
  const double start = std::max(from, 0.0), end = std::min(from + from_size, 1.0 * limit);
  if (!(start < end)) return false;
  if (start == from && end == from + from_size) return true;
  const double stretch = to_size / from_size;
  to += (start - from) * stretch;
  to_size = (end - start) * stretch;
  from = start;
  from_size = end - start;
  return true;
}

Rect rect_of(Size size) { return {0, 0, 1.0 * size.w, 1.0 * size.h}; }

std::array<float, 4> premultiplied(double r, double g, double b, double alpha) {
  const auto channel = [&](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0) * alpha); };
  return {channel(r), channel(g), channel(b), channel(1)};
}

}  // namespace

Context::Context(Target target, Queue& queue, Keeper& keeper, const Ground& ground, const double& feet)
    : target_(target), queue_(queue), keeper_(keeper), ground_(ground), feet_(feet) {}

void Context::reset() {
  state_ = {};
  saved_.clear();
}

void Context::save() {
  require_at_most(saved_.size() + 1, max_saves, "the depth of saves");
  saved_.push_back(state_);
}

void Context::restore() {
  if (saved_.empty()) return;
  state_ = std::move(saved_.back());
  saved_.pop_back();
}

// [render.context.transform]
void Context::translate(double x, double y) { state_.transform = state_.transform * Transform{1, 0, 0, 1, x, y}; }

void Context::scale(double x, double y) { state_.transform = state_.transform * Transform{x, 0, 0, y}; }

void Context::rotate(double radians) {
  const auto [cosine, sine] = direction(radians);
  state_.transform = state_.transform * Transform{cosine, sine, -sine, cosine};
}

// [render.clip.cover] [render.clip.nest]
void Context::clip_rect(Rect rect) {
  const Corners shape = corners(rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
  const auto [left, right] = std::minmax({shape[0].x, shape[1].x, shape[2].x, shape[3].x});
  const auto [top, bottom] = std::minmax({shape[0].y, shape[1].y, shape[2].y, shape[3].y});
  Clip clip = *state_.clip;
  clip.least = {std::max(clip.least.x, left), std::max(clip.least.y, top)};
  clip.most = {std::min(clip.most.x, right), std::min(clip.most.y, bottom)};
  if (!has_area(shape)) {
    clip.most = clip.least;
  } else if (!is_upright(shape[1] - shape[0]) || !is_upright(shape[2] - shape[0])) {
    require_at_most(clip.oblique.size() + 1, max_oblique_clips, "the depth of oblique clips");
    clip.oblique.push_back(shape);
  }
  state_.clip = std::make_shared<const Clip>(std::move(clip));
}

// [render.context.ignored]
void Context::set_fill(std::string_view css) {
  if (const std::optional<Color> color = parse_color(css)) state_.fill = *color;
}

void Context::set_fill(LinearGradient gradient) {
  state_.fill = std::make_shared<const LinearGradient>(std::move(gradient));
}

// [render.refuse.gradient]
void Context::set_fill(RadialGradient gradient) {
  for (const Circle& circle : {gradient.from, gradient.to}) {
    require_at_least(circle.radius, 0, "a gradient's radius");
    for (const double number : {circle.centre.x, circle.centre.y, circle.radius}) {
      require_at_most(std::abs(number), max_coordinate, "a gradient's coordinate");
    }
  }
  state_.fill = std::make_shared<const RadialGradient>(std::move(gradient));
}

void Context::set_alpha(double alpha) {
  if (alpha >= 0 && alpha <= 1) state_.alpha = alpha;
}

void Context::set_mode(std::string_view name) {
  if (name == "source-over") state_.mode = Mode::source_over;
  if (name == "lighter") state_.mode = Mode::lighter;
  if (name == "destination-out") state_.mode = Mode::destination_out;
  if (name == "multiply") state_.mode = Mode::multiply;
}

void Context::set_tint(std::optional<Rgb> tint) { state_.tint = tint.value_or(Rgb{}); }

void Context::fill_rect(Rect rect) {
  if (state_.alpha == 0) return;  // [render.quad.nothing]
  rect = normalized(rect);
  const std::optional<Quad> quad = quad_for(rect);
  if (!quad) return;
  if (const auto* color = std::get_if<Color>(&state_.fill)) push_flat(*quad, *color);
  if (const auto* linear = std::get_if<Linear>(&state_.fill)) fill_linear(*quad, rect, **linear);
  if (const auto* radial = std::get_if<Radial>(&state_.fill)) fill_radial(rect, **radial);
}

// [render.quad.clear] [render.overlay.opaque]
void Context::clear_rect(Rect rect) {
  if (target_ == Target::overlay) return;
  std::optional<Quad> quad = quad_for(normalized(rect));
  if (!quad) return;
  quad->gain = {0, 0, 0, 1};
  queue_.push(*quad, Mode::destination_out, state_.clip);
}

void Context::draw_image(const Picture& picture, double x, double y) {
  draw_image(picture, {x, y, 1.0 * picture.size().w, 1.0 * picture.size().h});
}

void Context::draw_image(const Picture& picture, Rect to) { draw_image(picture, rect_of(picture.size()), to); }

void Context::draw_image(const Picture& picture, Rect from, Rect to) {
  std::optional<Quad> quad = picture_quad(picture.size(), from, to, state_.smoothing);
  if (!quad) return;
  if (const auto plane = ground_.plane_of(picture)) {
    quad->source = *plane;
    queue_.push(*quad, state_.mode, state_.clip);
  } else if (picture.kind() == Picture::Kind::live) {
    push_snapshot(*quad, picture.image());
  } else {
    push_kept(*quad, keeper_.keep(picture));
  }
}

// [render.picture.pixels]
void Context::draw_pixels(const Image& image, Rect from, Rect to) {
  require_valid(image, "a picture");
  if (std::optional<Quad> quad = picture_quad(image.size, from, to, state_.smoothing)) push_snapshot(*quad, image);
}

Corners Context::corners(double x0, double y0, double x1, double y1) const {
  const Transform& transform = state_.transform;
  const Corners shape{transform(x0, y0), transform(x1, y0), transform(x0, y1), transform(x1, y1)};
  for (const Point& corner : shape) {
    if (std::abs(corner.x) <= max_coordinate && std::abs(corner.y) <= max_coordinate) continue;
    require_at_most(std::abs(corner.x), max_coordinate, "the size of a corner's x in the view");
    require_at_most(std::abs(corner.y), max_coordinate, "the size of a corner's y in the view");
  }
  return shape;
}

// [render.quad.nothing] [render.context.layers] Nothing, if the rectangle has no area in the view.
std::optional<Quad> Context::quad_for(const Rect& rect) const {
  const Corners shape = corners(rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
  if (!has_area(shape)) return {};
  require_at_most(queue_.quads().size() + 1, max_waiting_quads, "the number of waiting quads");
  return Quad{.corners = shape,
              .feet = target_ == Target::overlay ? feet_none : feet_,  // [render.occlude.when]
              .to_color = target_ != Target::glow,
              .to_glow = target_ == Target::glow || target_ == Target::both};
}

// [render.picture.source] [render.picture.tint] All but its texture. [render.lockstep.first] With no quad, the picture
// is not read.
std::optional<Quad> Context::picture_quad(Size size, Rect from, Rect to, bool smoothing) const {
  from = normalized(from);
  to = normalized(to);
  const bool shows =
      state_.alpha > 0 && cut(from.x, from.w, to.x, to.w, size.w) && cut(from.y, from.h, to.y, to.h, size.h);
  // Every return names this one, so it is made in the caller's place. Copying it would take as long as all the rest.
  std::optional<Quad> quad = shows ? quad_for(to) : std::nullopt;
  if (!quad) return quad;
  quad->texels = from;
  quad->gain = premultiplied(state_.tint.r, state_.tint.g, state_.tint.b, state_.alpha);
  quad->bilinear = smoothing && is_scaled(*quad);
  quad->light_map = state_.light_map;
  return quad;
}

// [render.quad.fill]
void Context::push_flat(Quad quad, Color color) {
  quad.gain = premultiplied(color.r, color.g, color.b, std::clamp(color.a, 0.0, 1.0) * state_.alpha);
  queue_.push(quad, state_.mode, state_.clip);
}

void Context::push_kept(Quad& quad, const Keeper::Kept& kept) {
  quad.source = kept.place ? Quad::Source::atlas : Quad::Source::own;
  quad.texture = kept.texture.get();
  queue_.push(quad, state_.mode, state_.clip);
}

// Only the texels that the source rectangle touches are read.
void Context::push_snapshot(Quad& quad, const Image& image) {
  Rect& texels = quad.texels;
  const IntBox touched{static_cast<int>(texels.x), static_cast<int>(texels.y),
                       static_cast<int>(std::ceil(texels.x + texels.w)),
                       static_cast<int>(std::ceil(texels.y + texels.h))};
  const IntBox box = intersect(touched, whole(image.size));
  texels.x -= box.x0;
  texels.y -= box.y0;
  quad.source = Quad::Source::own;
  quad.texture = keeper_.snapshot(image, box);
  queue_.push(quad, state_.mode, state_.clip);
}

// [render.gradient.linear] Neighbours work out their common edge from the same numbers, so no seam opens.
void Context::fill_linear(Quad quad, const Rect& rect, const LinearGradient& gradient) {
  const Point along = gradient.to - gradient.from;
  if (dot(along, along) == 0) return;  // [render.gradient.zero]
  const bool rows = std::abs(along.y) >= std::abs(along.x);
  const double extent = rows ? rect.h : rect.w;
  require_at_most(std::ceil(extent), max_gradient_strips, "the number of a gradient's strips");
  require_at_most(queue_.quads().size() + std::ceil(extent), max_waiting_quads, "the number of waiting quads");

  for (int strip = 0; strip < extent; ++strip) {
    const Point sample =
        Point{rect.x, rect.y} + (rows ? Point{rect.w / 2, strip + 0.5} : Point{strip + 0.5, rect.h / 2});
    const Color color = gradient.stops.at(dot(sample - gradient.from, along) / dot(along, along));
    const double end = std::min(strip + 1.0, extent);
    quad.corners = rows ? corners(rect.x, rect.y + strip, rect.x + rect.w, rect.y + end)
                        : corners(rect.x + strip, rect.y, rect.x + end, rect.y + rect.h);
    if (color.a > 0 && has_area(quad.corners)) push_flat(quad, color);
  }
}

// [render.gradient.radial] The circles are taken from the rectangle's corner, so a glow that moves is made once.
void Context::fill_radial(const Rect& rect, const RadialGradient& gradient) {
  const Transform& transform = state_.transform;
  const auto texels = [](double size, Point column) {
    return std::max(std::ceil(size * length(column) - rounding_error), 1.0);
  };
  const double w = texels(rect.w, {transform.a, transform.b}), h = texels(rect.h, {transform.c, transform.d});
  require_size(w, h, max_picture_side, "a radial gradient's picture");
  const Point corner{rect.x, rect.y};
  const RadialPicture picture{{gradient.from.centre - corner, gradient.from.radius},
                              {gradient.to.centre - corner, gradient.to.radius},
                              gradient.stops,
                              {rect.w, rect.h},
                              {static_cast<int>(w), static_cast<int>(h)}};
  if (std::optional<Quad> quad = picture_quad(picture.size, rect_of(picture.size), rect, true)) {
    push_kept(*quad, keeper_.keep(picture));
  }
}

}  // namespace tycho::render
