#include "conformance/modules/render/painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace tycho::conformance::render {
namespace {

struct Turn {
  double radians;
  Matrix matrix;
};
// The last two turn by the angles of a 3-4-5 triangle, which keeps whole-numbered edges 0.1 px from every pixel centre.
constexpr Turn turns[] = {{1.5707963267948966, {0, 1, -1, 0}},
                          {3.141592653589793, {-1, 0, 0, -1}},
                          {-1.5707963267948966, {0, -1, 1, 0}},
                          {0.6435011087932844, {0.8, 0.6, -0.6, 0.8}},
                          {-0.9272952180016122, {0.6, -0.8, 0.8, 0.6}}};

int draw_tone(Draw& draw) { return 255 - draw.integer(0, 255); }

std::string solid_color(Draw& draw) {
  const int tones[] = {draw_tone(draw), draw_tone(draw), draw_tone(draw)};
  switch (draw.weighted({6, 1, 1, 1})) {
    case 0: return fmt::format("#{:02x}{:02x}{:02x}", tones[0], tones[1], tones[2]);
    case 1: return fmt::format("#{:X}{:X}{:X}", tones[0] / 16, tones[1] / 16, tones[2] / 16);
    case 2: return fmt::format("rgb({}, {}, {})", tones[0], tones[1], tones[2]);
    default: return draw.pick({"red", "Teal", "GOLD", "rebeccapurple", "black", "white"});
  }
}

std::string rounded_color(Draw& draw) {
  const int tones[] = {draw_tone(draw), draw_tone(draw), draw_tone(draw), draw.integer(40, 255)};
  const int percent[] = {tones[0] * 100 / 255, tones[1] * 100 / 255, tones[2] * 100 / 255, tones[3] * 100 / 255};
  switch (draw.weighted({4, 1, 1, 1, 1})) {
    case 0: return fmt::format("#{:02x}{:02x}{:02x}{:02x}", tones[0], tones[1], tones[2], tones[3]);
    case 1: return fmt::format("rgba({}, {}, {}, {})", tones[0], tones[1], tones[2], percent[3] / 100.0);
    case 2: return fmt::format("rgb({}% {}% {}% / {}%)", percent[0], percent[1], percent[2], percent[3]);
    case 3: return fmt::format("hsl({}, {}%, {}%)", tones[0] * 3 - 200, percent[1], percent[2]);
    default: return fmt::format("hsla({} {}% {}% / {})", tones[0] * 2, percent[1], percent[2], percent[3] / 100.0);
  }
}

// No two stops share an offset: a sample at a jump could fall either way.
Value draw_stops(Draw& draw) {
  Value stops = list();
  std::vector<int> unused{0, 8, 4, 2, 6, 1, 7};
  draw.repeat(2, 4, [&] {
    const int eighths = draw.pick(unused);
    std::erase(unused, eighths);
    stops.push(list({eighths / 8.0, draw.chance(0.3) ? rounded_color(draw) : solid_color(draw)}));
  });
  return stops;
}

std::vector<int> passed_by(const std::optional<std::vector<int>>& clip, const std::vector<int>& pixels) {
  if (!clip) return pixels;
  std::vector<int> passed;
  std::ranges::set_intersection(*clip, pixels, std::back_inserter(passed));
  return passed;
}

}  // namespace

Picture noise_picture(Draw& draw, Size size, const std::function<Pixel(Pixel)>& pixel) {
  std::uint32_t seed = draw.seed();
  const auto byte = [&] { return static_cast<int>((seed = seed * 1664525U + 1013904223U) >> 24); };
  Picture picture{size.w, size.h};
  for (int i = 0; i < size.w * size.h; ++i) {
    for (const int channel : pixel({byte(), byte(), byte(), byte()})) picture.rgba.push_back(channel);
  }
  return picture;
}

Pixel opaque(Pixel noise) { return {noise[0], noise[1], noise[2], 255}; }

Painter::Painter(Draw& draw, Case& test) : draw_(draw), test_(test) {
  canvas = view = {draw.integer(6, 24), draw.integer(6, 18)};
  Value pictures;
  for (const char* name : {"card", "ghost"}) {
    sizes[name] = {draw.integer(2, 6), draw.integer(2, 6)};
    pictures.set(name, to_value(pixels_for(name)));
  }
  test.given = object({{"view", list({view.w, view.h})}, {"pictures", pictures}});
}

Picture Painter::pixels_for(const std::string& name) {
  return noise_picture(draw_, sizes.at(name), [&](Pixel noise) {
    noise[3] = name == "card" ? 255 : std::clamp(noise[3] * 2 - 128, 0, 255);
    return noise;
  });
}

void Painter::begin_frame() {
  add("frameBegin");
  for (const char* context : {"col", "glow", "both", "overlay"}) stacks_[context] = {State()};
}

void Painter::begin_frame_only() {
  Value contexts = list();
  for (const char* context : {"col", "glow", "both", "overlay"}) {
    if (!draw_.chance(0.4)) continue;
    contexts.push(context);
    stacks_[context] = {State()};
  }
  add("frameBeginOnly", {contexts});
}

void Painter::set(const std::string& context, const char* property, const Value& value) {
  add(context + ".set", {property, value});
}

void Painter::change_state(const std::string& context) {
  switch (draw_.weighted({3, 3, 3, 3, 1, 1})) {
    case 0: return set_fill(context);
    case 1: return set_blending(context);
    case 2: return set_picture_state(context);
    case 3: return transform(context);
    case 4: return clip(context, rect());
    default: return save_or_restore(context);
  }
}

void Painter::set_fill(const std::string& context) {
  const int kind = draw_.weighted({8, 6, gradients ? 6 : 0, 1});
  if (kind == 2) return set_gradient(context);
  if (kind == 3) return set(context, "fillStyle", draw_.pick({"reddish", "#12", "rgb(1, 2)", ""}));
  set(context, "fillStyle", kind == 0 ? solid_color(draw_) : rounded_color(draw_));
  state(context).fill = Fill::flat;
}

void Painter::set_gradient(const std::string& context) {
  const int x = draw_.integer(0, view.w), y = draw_.integer(0, view.h);
  if (draw_.chance(0.5)) {
    // The first circle lies inside the second. Otherwise the gradient has an edge, where a texel could fall either way.
    const int dx = draw_.integer(-2, 2), dy = draw_.integer(-2, 2), inner = draw_.integer(0, 3);
    const Value circles = list({x + dx, y + dy, inner, x, y, inner + draw_.integer(4, 12)});
    set(context, "fillStyle", object({{"radial", circles}, {"stops", draw_stops(draw_)}}));
    state(context).fill = Fill::radial;
    return;
  }
  const int dx = 4 * draw_.integer(-3, 3), dy = 4 * draw_.integer(-3, 3);
  set(context, "fillStyle", object({{"linear", list({x, y, x + dx, y + dy})}, {"stops", draw_stops(draw_)}}));
  state(context).fill = std::abs(dy) >= std::abs(dx) ? Fill::rows : Fill::columns;
}

void Painter::set_blending(const std::string& context) {
  if (draw_.chance(0.4)) {
    const double alpha = draw_.pick({0.5, 1.0, 0.25, 0.8, 0.6, 0.0, 1.5, -0.5});
    if (alpha >= 0 && alpha <= 1) state(context).alpha = alpha;
    return set(context, "globalAlpha", alpha);
  }
  set(context, "globalCompositeOperation",
      draw_.pick({"lighter", "multiply", "destination-out", "source-over", "Lighter"}));
}

void Painter::set_picture_state(const std::string& context) {
  const int property = draw_.weighted({3, 2, context == "overlay" ? 0 : 1});
  const bool on = !draw_.chance(0.2);
  if (property == 0) state(context).smooths = on;
  if (property != 1) return set(context, property == 0 ? "imageSmoothingEnabled" : "lightMap", on);
  const auto share = [&] { return draw_.integer(0, 10) / 10.0; };
  set(context, "tint", on ? list({share(), share(), share()}) : Value());
}

void Painter::translate(const std::string& context, double x, double y) {
  add(context + ".translate", {x, y});
  state(context).transform = state(context).transform * Matrix{1, 0, 0, 1, x, y};
}

void Painter::scale(const std::string& context, double x, double y) {
  const Matrix scaled = state(context).transform * Matrix{x, 0, 0, y};
  if (std::abs(scaled.determinant()) < 0.2 || std::abs(scaled.determinant()) > 20) return;
  add(context + ".scale", {x, y});
  state(context).transform = scaled;
}

void Painter::transform(const std::string& context) {
  State& now = state(context);
  const int kind = draw_.weighted({2, 2, 3, 2});
  const auto factor = [&] { return draw_.pick({2.0, 1.0, -1.0, 3.0, 0.5, 1.5, -2.0}); };
  if (kind < 2) {
    const Point by = kind == 0 ? Point{coordinate(-3, 8), coordinate(-3, 8)} : Point{factor(), factor()};
    return kind == 0 ? translate(context, by.x, by.y) : scale(context, by.x, by.y);
  }
  if (kind == 2) {
    // About the view's middle, or most of what follows would lie outside it.
    if (now.transform.e == 0 && now.transform.f == 0)
      translate(context, std::floor(view.w / 2.0), std::floor(view.h / 2.0));
    const Turn turn = turns[draw_.integer(0, 4)];
    add(context + ".rotate", {turn.radians});
    now.transform = now.transform * turn.matrix;
    now.turned = true;
    return;
  }
  Matrix m = draw_.pick<Matrix>({{}, {-1, 0, 0, 1}, {0, 1, 1, 0}, {1, 0, 0.5, 1}, {2, -1, 0, 2}, {1, 1, -1, 1, 0.5}});
  m.e += draw_.integer(0, view.w);
  m.f += draw_.integer(0, view.h / 2);
  add(context + ".setTransform", {m.a, m.b, m.c, m.d, m.e, m.f});
  now.transform = m;
  now.turned = false;
}

void Painter::save_or_restore(const std::string& context) {
  std::vector<State>& stack = stacks_[context];
  const bool restores = draw_.chance(stack.size() > 1 ? 0.8 : 0.2);
  add(context + (restores ? ".restore" : ".save"));
  if (!restores) stack.push_back(stack.back());
  if (restores && stack.size() > 1) stack.pop_back();
}

double Painter::coordinate(int low, int high) {
  const int whole = draw_.integer(low, high);
  return whole + std::array{0.0, 0.25, 0.75, 0.375, 0.625}[draw_.weighted({16, 1, 1, 1, 1})];
}

Rect Painter::rect() {
  Rect drawn{coordinate(-3, view.w * 2 / 3), coordinate(-3, view.h * 2 / 3), coordinate(1, 14), coordinate(1, 12)};
  const int oddity = draw_.weighted({30, 2, 2, 1, 2});
  if (oddity == 1) return {drawn.x + drawn.w, drawn.y, -drawn.w, drawn.h};
  if (oddity == 2) return {drawn.x, drawn.y + drawn.h, drawn.w, -drawn.h};
  if (oddity == 3) drawn.w = 0;
  return oddity == 4 ? Rect{0, 0, 1.0 * view.w, 1.0 * view.h} : drawn;
}

std::optional<std::vector<int>> Painter::pixels_under(const std::string& context, Quad quad) {
  const Size layer = context == "overlay" ? canvas : view;
  const double by = context == "overlay" ? out : 1;
  quad.transform = Matrix{by, 0, 0, by} * state(context).transform;
  return covered_pixels(quad, layer.w, layer.h);
}

Painter::Verdict Painter::admit(const std::string& context, const Quad& quad) {
  const State& now = state(context);
  const auto pixels = pixels_under(context, quad);
  if (!pixels) return Verdict::left_out;
  return now.alpha == 0 || passed_by(now.clip, *pixels).empty() ? Verdict::unseen : Verdict::seen;
}

Painter::Verdict Painter::admit_picture(const std::string& context, Quad quad, bool smooths) {
  quad.transform = state(context).transform;
  if (smooths && !lockstep() && smoothing_is_open(quad)) return Verdict::left_out;
  const bool filtered = smooths && is_scaled(quad);
  if (filtered && !survives_snapping(quad)) return Verdict::left_out;
  if (filtered) quad.columns = quad.rows = 0;
  return admit(context, quad);
}

void Painter::clip(const std::string& context, Rect rect) {
  const auto pixels = pixels_under(context, {{}, rect.normalized()});
  if (!pixels) return;
  state(context).clip = passed_by(state(context).clip, *pixels);
  add(context + ".clipRect", {rect.x, rect.y, rect.w, rect.h});
}

void Painter::clear(const std::string& context, Rect rect) {
  if (admit(context, {{}, rect.normalized()}) == Verdict::left_out) return;
  add(context + ".clearRect", {rect.x, rect.y, rect.w, rect.h});
}

void Painter::fill(const std::string& context, Rect rect) {
  const State& now = state(context);
  Quad quad{{}, rect.normalized()};
  if (now.fill == Fill::radial) {
    if (now.turned || now.transform.b != 0 || now.transform.c != 0) return;  // The count of texels must be exact.
    quad.columns = std::ceil(quad.rect.w * std::abs(now.transform.a));
    quad.rows = std::ceil(quad.rect.h * std::abs(now.transform.d));
    if (admit_picture(context, quad, true) == Verdict::left_out) return;
  } else {
    if (now.fill == Fill::rows) quad.rows = quad.rect.h;
    if (now.fill == Fill::columns) quad.columns = quad.rect.w;
    if (admit(context, quad) == Verdict::left_out) return;
  }
  add(context + ".fillRect", {rect.x, rect.y, rect.w, rect.h});
}

void Painter::picture(const std::string& context) {
  const int ground = has_ground && context != "overlay" ? 1 : 0;
  const int which = draw_.weighted({2, 2, ground, ground});
  const std::string name = std::array{"card", "ghost", "ground", "ground-glow"}[which];
  const Size size = sizes.at(name);
  enum Form { placed, sized, cropped, pixels_placed, pixels_sized };
  const int form = draw_.weighted({3, 3, 3, which < 2 ? 1 : 0, which < 2 ? 1 : 0});

  Rect source{0, 0, 1.0 * size.w, 1.0 * size.h};
  if (form >= cropped) {
    const int past = form == cropped ? 1 : 0;  // Only drawImage may reach outside the picture.
    const int x = draw_.integer(-past, size.w - 1), y = draw_.integer(-past, size.h - 1);
    source = {1.0 * x, 1.0 * y, 1.0 * draw_.integer(1, size.w - x + past), 1.0 * draw_.integer(1, size.h - y + past)};
  }
  Rect to = rect();
  const bool has_size = form != placed && form != pixels_placed;
  const int times = has_size ? draw_.weighted({2, 1, 2, 1}) : 1;
  if (times > 0) to = {to.x, to.y, source.w * times, source.h * times};
  if (form == pixels_sized) to = to.normalized();
  const Verdict verdict = admit_picture(context, cut_to(size, source, to.normalized()).quad, state(context).smooths);
  if (verdict == Verdict::left_out) return;
  if (form < pixels_placed) kept_[name] = std::max(kept_[name], verdict == Verdict::seen ? Kept::yes : Kept::perhaps);

  Value& args = add(context + (form < pixels_placed ? ".drawImage" : ".drawPixels"), {name}).args;
  if (form >= cropped) args.push(source.x).push(source.y).push(source.w).push(source.h);
  args.push(to.x).push(to.y);
  if (has_size) args.push(to.w).push(to.h);
}

void Painter::quad(const std::string& context) {
  switch (draw_.weighted({5, 5, 1})) {
    case 0: return picture(context);
    case 1: draw_.maybe(0.8, [&] { set_fill(context); }); return fill(context, rect());
    default: return clear(context, rect());
  }
}

void Painter::repaint() {
  const std::string name = draw_.pick({"card", "ghost"});
  const int kind = draw_.weighted({3, 2, 1});
  if (kind == 0) add("paint", {name, to_value(pixels_for(name))});
  // After a draw that showed nothing, either the old pixels or the new may be shown, until `dirty` settles it.
  if (kind == 0 && (kept_[name] != Kept::perhaps || lockstep())) return;
  add(kind == 2 ? "warm" : "dirty", {name});
  kept_[name] = kind == 2 ? Kept::yes : Kept::no;
}

void Painter::ask_for_texture() {
  const bool own = test_.given.has("own") && draw_.chance(0.5);
  const std::string name = own ? test_.given["own"].text(0) : draw_.pick({"card", "ghost"});
  add(own ? "ownTex" : "pic", {name});
  kept_[name] = Kept::yes;
}

}  // namespace tycho::conformance::render
