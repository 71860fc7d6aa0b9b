#include "tycho/render/gl/detail/quads.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "tycho/render/gl/detail/cover.hpp"
#include "tycho/render/gl/detail/textures.hpp"

namespace tycho::render::gl {
namespace {

using Vec4 = std::array<float, 4>;

// The attributes of quad.vert. quad.frag says what is in all but the first two.
struct Instance {
  Vec4 top, bottom;  // Two corners each, in clip space.
  Vec4 start, steps, limits, gain, place, flags;
  std::array<Vec4, 2> slabs;
};

Vec4 vec4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

Vec4 vec4(Point first, Point second) { return vec4(first.x, first.y, second.x, second.y); }

// The shader has rows from the bottom. Turning each fragment's row over there would add a tenth to llvmpipe's time.
Vec4 from_bottom(const Slab& slab, Size target) {
  const double shift = slab.normal.y * target.h;
  return vec4(slab.normal.x, -slab.normal.y, slab.least - shift, slab.most - shift);
}

Corners scaled(Corners shape, double scale) {
  for (Point& corner : shape) corner = corner * scale;
  return shape;
}

// Where a pixel samples its picture: at base + start + per_column · columns + per_row · rows, counted from the first
// pixel of the quad's bounds. `base` is a whole texel near by, which keeps the rest small enough for single floats.
struct Mapping {
  Point base, start, per_column, per_row;
};

Mapping mapping_of(const Quad& quad, const Corners& shape, IntBox bounds) {
  const Rect& texels = quad.texels;
  const Point across = shape[1] - shape[0], down = shape[2] - shape[0];
  const double area = cross(across, down);
  const auto in_texels = [&](Point move) {
    return Point{texels.w * cross(move, down) / area, texels.h * cross(across, move) / area};
  };
  const Point first = Point{texels.x, texels.y} + in_texels(Point{bounds.x0 + 0.5, bounds.y0 + 0.5} - shape[0]);
  const Point base{std::floor(std::clamp(first.x, texels.x, texels.x + texels.w)),
                   std::floor(std::clamp(first.y, texels.y, texels.y + texels.h))};
  Mapping mapping{base, first - base, in_texels({1, 0}), in_texels({0, 1})};
  if (quad.bilinear) return mapping;

  // [render.lockstep.texel] A sample exactly on a border takes the texel past it. So each is moved on by more than the
  // shader's few roundings can take off, each of which is 2⁻²⁴ of the sum's terms at most.
  const auto bias = [&](double Point::*axis) {
    return 0x1p-21 * (1 + std::abs(mapping.start.*axis) + std::abs(mapping.per_column.*axis) * (bounds.w() - 1) +
                      std::abs(mapping.per_row.*axis) * (bounds.h() - 1));
  };
  mapping.start = mapping.start + Point{bias(&Point::x), bias(&Point::y)};
  return mapping;
}

// [render.picture.bleed] Along one axis: the centres of the first and the last texel that may be sampled.
std::pair<double, double> limits(double start, double size, bool bilinear) {
  const double first = std::floor(start) + 0.5, last = std::max(std::ceil(start + size) - 0.5, first);
  if (!bilinear) return {first, last};
  const double middle = start + size / 2;
  return {std::clamp(std::min(start + 0.5, middle), first, last),
          std::clamp(std::max(start + size - 0.5, middle), first, last)};
}

bool may_hide(const Quad& quad) { return quad.feet >= 0 || quad.feet == feet_flat; }

Vec4 place_of(const Quad& quad, Point base) {
  // Rows and lifts are whole, so "more than feet + ½" is "more than ⌊feet + ½⌋". Flat feet give −1, which all exceed.
  const double last_row = may_hide(quad) ? std::min(std::floor(quad.feet + 0.5), 1e6) : 1e6;
  if (quad.texture) {
    const Place& place = static_cast<const PlacedTexture*>(quad.texture)->place;
    return vec4(place.x + base.x, place.y + base.y, place.page, last_row);
  }
  const int not_a_page = quad.source == Quad::Source::flat ? -1 : quad.source == Quad::Source::ground_color ? -2 : -3;
  return vec4(base.x, base.y, not_a_page, last_row);
}

Instance instance_of(const Quad& quad, Size target, double scale) {
  const Corners shape = scaled(quad.corners, scale);
  const auto [bounds, drawn, slabs] = cover_of(shape, target);
  if (bounds.empty()) return {};
  const auto in_clip_space = [&](Point at) { return Point{2 * at.x / target.w - 1, 1 - 2 * at.y / target.h}; };
  const auto [base, start, per_column, per_row] = mapping_of(quad, shape, bounds);
  const auto [left, right] = limits(quad.texels.x, quad.texels.w, quad.bilinear);
  const auto [top, bottom] = limits(quad.texels.y, quad.texels.h, quad.bilinear);
  return {.top = vec4(in_clip_space(drawn[0]), in_clip_space(drawn[1])),
          .bottom = vec4(in_clip_space(drawn[2]), in_clip_space(drawn[3])),
          .start = vec4({bounds.x0 + 0.5, target.h - (bounds.y0 + 0.5)}, start),
          .steps = vec4(per_column, per_row * -1),
          .limits = vec4(Point{left, top} - base, Point{right, bottom} - base),
          .gain = quad.gain,
          .place = place_of(quad, base),
          .flags = vec4(quad.bilinear, quad.light_map, quad.to_color, quad.to_glow),
          .slabs = {from_bottom(slabs[0], target), from_bottom(slabs[1], target)}};
}

// What a run's quads need between them. The shader is compiled without the rest.
struct Needs {
  const Surface* texture = nullptr;
  bool own = false, ground = false, bilinear = false, light_map = false, occlude = false, clip = false, glow = false;
  bool oblique = false;

  Needs(const Run& run, std::span<const Quad> quads) : clip(!run.clip->oblique.empty()) {
    for (const Quad& quad : quads) {
      if (quad.texture) texture = static_cast<const PlacedTexture*>(quad.texture)->surface.get();
      own |= quad.source == Quad::Source::own;
      ground |= quad.source == Quad::Source::ground_color || quad.source == Quad::Source::ground_glow;
      bilinear |= quad.bilinear;
      light_map |= quad.light_map;
      occlude |= may_hide(quad);
      glow |= quad.to_glow;
      oblique |= !is_upright(quad.corners);
    }
  }

  std::string defines() const {
    std::string text;
    for (const auto& [needed, name] : {std::pair{own, "OWN"},
                                       {ground, "GROUND"},
                                       {bilinear, "BILINEAR"},
                                       {light_map, "LIGHT_MAP"},
                                       {occlude, "OCCLUDE"},
                                       {oblique, "OBLIQUE"},
                                       {clip, "CLIP"},
                                       {glow, "GLOW"}}) {
      if (needed) text.append("#define ").append(name).append("\n");
    }
    return text;
  }
};

// [render.clip.cover]
std::vector<float> clip_slabs(const Clip& clip, Size target, double scale) {
  std::vector<float> numbers;
  for (const Corners& shape : clip.oblique) {
    for (const Slab& slab : slabs_of(scaled(shape, scale))) {
      for (const float number : from_bottom(slab, target)) numbers.push_back(number);
    }
  }
  return numbers;
}

// [render.clip.cover]
void scissor(const Functions& gl, const Clip& clip, Size target, double scale) {
  const IntBox box = pixels_in(clip.least * scale, clip.most * scale, target);
  gl.Enable(GL_SCISSOR_TEST);
  gl.Scissor(box.x0, target.h - box.y1, std::max(box.w(), 0), std::max(box.h(), 0));
}

// [render.blend.source-over] [render.blend.lighter] [render.blend.destination-out] [render.blend.store]
void set_blend(const Functions& gl, Mode mode) {
  gl.BlendEquation(GL_FUNC_ADD);
  switch (mode) {
    case Mode::source_over: return gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Mode::lighter: return gl.BlendFunc(GL_ONE, GL_ONE);
    case Mode::destination_out: return gl.BlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    case Mode::multiply:
      return gl.BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

// [render.blend.multiply] GL's function lacks S·(1 − Da). So the layer is put over white for the run, by adding
// 1 − Da to its color, and taken off it afterwards by subtracting the new 1 − Da.
void apply_white(Device& device, const Surface& layer, GLenum equation) {
  const Functions& gl = device.gl();
  layer.target();
  gl.Enable(GL_BLEND);
  gl.BlendEquation(equation);
  gl.BlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
  Pass(device, "white.frag").cover();
}

// OpenGL ES 3.0 cannot start a draw at a later instance, so the attributes start there.
void draw_instances(Device& device, const Run& run) {
  const Functions& gl = device.gl();
  gl.BindVertexArray(device.quad_array);
  for (GLuint attribute = 0; attribute < sizeof(Instance) / sizeof(Vec4); ++attribute) {
    const std::size_t offset = run.first * sizeof(Instance) + attribute * sizeof(Vec4);
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, 1);
    gl.VertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, sizeof(Instance), reinterpret_cast<const void*>(offset));
  }
  gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(run.count));
}

}  // namespace

Surroundings::Surroundings(Device& device)
    : ground_color(device, {1, 1}),
      ground_glow(device, {1, 1}),
      ground_lift(device, {1, 1}),
      light_cells(device, {1, 1}) {
  start_ground(device, {1, 1});
}

void Surroundings::start_ground(Device& device, Size size) {
  for (Surface* plane : {&ground_color, &ground_glow, &ground_lift}) {
    if (plane->size() != size) *plane = Surface::for_picture(device, size);
    plane->clear(0);
  }
}

void Surroundings::give(Pass& pass, Size target, Offset camera) const {
  pass.sample("u_light_cells", light_cells)
      .sample("u_ground_color", ground_color)
      .sample("u_ground_glow", ground_glow)
      .sample("u_ground_lift", ground_lift)
      .set("u_light_place", {light_origin.x, light_origin.y, light_cell, light_cell})
      .set("u_light_size", Offset{light_cells.size().w, light_cells.size().h})
      .set("u_ground_size", Offset{ground_lift.size().w, ground_lift.size().h})
      .set("u_size", Offset{target.w, target.h})
      .set("u_camera", camera);
}

void draw_quads(Device& device, const Queue& queue, const Drain& drain, const Surface& color, const Surface& glow,
                const Surroundings& surroundings) {
  const Functions& gl = device.gl();
  std::vector<Instance> instances;
  instances.reserve(queue.quads().size());
  for (const Quad& quad : queue.quads()) instances.push_back(instance_of(quad, color.size(), drain.scale));
  gl.BindBuffer(GL_ARRAY_BUFFER, device.quad_buffer);
  gl.BufferData(GL_ARRAY_BUFFER, instances.size() * sizeof(Instance), instances.data(), GL_STREAM_DRAW);

  const bool on_canvas = drain.color == Layer::canvas;
  for (const Run& run : queue.runs()) {
    const Needs needs(run, queue.quads(run));
    const auto apply_white_to_layers = [&](GLenum equation) {
      if (run.mode != Mode::multiply || on_canvas) return;
      apply_white(device, color, equation);
      if (needs.glow) apply_white(device, glow, equation);
    };
    apply_white_to_layers(GL_FUNC_ADD);

    Pass pass(device, device.embedded_program("quad.vert", "quad.frag", needs.defines()));
    surroundings.give(pass, color.size(), drain.camera);
    const char* sampler = needs.own ? "u_own" : "u_atlas";
    // A run of fills has no texture, but samplers of two types may not share a unit.
    needs.texture ? pass.sample(sampler, *needs.texture) : pass.set(sampler, 7);
    const std::vector<float> slabs = clip_slabs(*run.clip, color.size(), drain.scale);
    pass.set_array("u_slabs", slabs).set("u_slab_count", static_cast<int>(slabs.size() / 4));
    pass.set("u_scale", {drain.scale}).set("u_ground_gain", {run.mode == Mode::source_over ? 1.0 : 0.0});

    color.target(0, needs.glow ? &glow : nullptr);
    if (on_canvas) gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);  // [render.overlay.opaque]
    scissor(gl, *run.clip, color.size(), drain.scale);
    gl.Enable(GL_BLEND);
    set_blend(gl, run.mode);
    draw_instances(device, run);
    apply_white_to_layers(GL_FUNC_REVERSE_SUBTRACT);
  }
}

}  // namespace tycho::render::gl
