#include "tycho/render/gl/detail/quads.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "tycho/render/gl/detail/textures.hpp"

namespace tycho::render::gl {
namespace {

using Vec4 = std::array<float, 4>;

// The attributes of quad.vert. quad.frag says what is in the last four.
struct Instance {
  Vec4 top, bottom;  // Two corners each, in clip space.
  Vec4 texels;       // The texel coordinates of the first corner and of the last.
  Vec4 limits, gain, place, flags;
};

// [render.lockstep.edge] Drivers differ on which quad gets a centre exactly on an edge. With every corner nudged up and
// left by one step of the rasteriser's grid, it goes to the quad below or to the right on all of them.
constexpr Point nudge{-1.0 / 256, -1.0 / 256};
// A sample that should lie exactly on a texel's border takes the texel past it, despite single floats.
constexpr double border_bias = 1.0 / 4096;
// Past this many px, a single float no longer holds a corner to the rasteriser's grid.
constexpr double far_off = 16384;

Vec4 vec4(double x, double y, double z, double w) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

// A quad in the target's px.
struct Shape {
  Corners corners;
  Rect texels;

  // How far along the top and down the side a move in the target goes, as shares of the whole.
  Point shares(Point move) const {
    const Point across = corners[1] - corners[0], down = corners[2] - corners[0];
    return Point{cross(move, down), cross(across, move)} * (1 / cross(across, down));
  }

  // The part of it that may show.
  Shape cropped(Size target) const {
    Point least{1, 1}, most{0, 0};
    for (const double x : {-1.0, target.w + 1.0}) {
      for (const double y : {-1.0, target.h + 1.0}) {
        const Point share = shares(Point{x, y} - corners[0]);
        least = {std::clamp(share.x, 0.0, least.x), std::clamp(share.y, 0.0, least.y)};
        most = {std::clamp(share.x, most.x, 1.0), std::clamp(share.y, most.y, 1.0)};
      }
    }
    const auto at = [&](double s, double t) {
      return corners[0] + (corners[1] - corners[0]) * s + (corners[2] - corners[0]) * t;
    };
    return {{at(least.x, least.y), at(most.x, least.y), at(least.x, most.y), at(most.x, most.y)},
            {texels.x + texels.w * least.x, texels.y + texels.h * least.y, texels.w * (most.x - least.x),
             texels.h * (most.y - least.y)}};
  }
};

// [render.picture.bleed] Along one axis: the centres of the first and the last texel that may be sampled.
std::pair<double, double> limits(double start, double size, bool bilinear) {
  const double first = std::floor(start) + 0.5, last = std::max(std::ceil(start + size) - 0.5, first);
  if (!bilinear) return {first, last};
  const double middle = start + size / 2;
  return {std::clamp(std::min(start + 0.5, middle), first, last),
          std::clamp(std::max(start + size - 0.5, middle), first, last)};
}

bool may_hide(const Quad& quad) { return quad.feet >= 0 || quad.feet == feet_flat; }

Vec4 place_of(const Quad& quad) {
  // Rows and lifts are whole, so "more than feet + ½" is "more than ⌊feet + ½⌋". Flat feet give −1, which all exceed.
  const double last_row = may_hide(quad) ? std::min(std::floor(quad.feet + 0.5), 1e6) : 1e6;
  if (quad.texture) {
    const Place& place = static_cast<const PlacedTexture*>(quad.texture)->place;
    return vec4(place.x, place.y, place.page, last_row);
  }
  const int not_a_page = quad.source == Quad::Source::flat ? -1 : quad.source == Quad::Source::ground_color ? -2 : -3;
  return vec4(0, 0, not_a_page, last_row);
}

// [render.quad.cover]
Instance instance_of(const Quad& quad, Size target, double scale) {
  Shape shape{quad.corners, quad.texels};
  double reach = 0;
  for (Point& corner : shape.corners) {
    corner = corner * scale;
    reach = std::max({reach, std::abs(corner.x), std::abs(corner.y)});
  }
  if (reach > far_off) shape = shape.cropped(target);

  // The picture stays where it is while its corners are nudged.
  const Point slide = shape.shares(nudge);
  const double bias = quad.bilinear ? 0 : border_bias;
  const double u = shape.texels.x + shape.texels.w * slide.x + bias,
               v = shape.texels.y + shape.texels.h * slide.y + bias;
  const Point unit{2.0 / target.w, 2.0 / target.h};
  const auto side = [&](Point left, Point right) {
    const Point from = left + nudge, to = right + nudge;
    return vec4(from.x * unit.x - 1, 1 - from.y * unit.y, to.x * unit.x - 1, 1 - to.y * unit.y);
  };
  const auto [left, right] = limits(quad.texels.x, quad.texels.w, quad.bilinear);
  const auto [top, bottom] = limits(quad.texels.y, quad.texels.h, quad.bilinear);
  return {side(shape.corners[0], shape.corners[1]),
          side(shape.corners[2], shape.corners[3]),
          vec4(u, v, u + shape.texels.w, v + shape.texels.h),
          vec4(left, top, right, bottom),
          quad.gain,
          place_of(quad),
          vec4(quad.bilinear, quad.light_map, quad.to_color, quad.to_glow)};
}

// What a run's quads need between them. The shader is compiled without the rest.
struct Needs {
  const Surface* texture = nullptr;
  bool own = false, ground = false, bilinear = false, light_map = false, occlude = false, clip = false, glow = false;

  Needs(const Run& run, std::span<const Quad> quads) : clip(!run.clip->oblique.empty()) {
    for (const Quad& quad : quads) {
      if (quad.texture) texture = static_cast<const PlacedTexture*>(quad.texture)->surface.get();
      own |= quad.source == Quad::Source::own;
      ground |= quad.source == Quad::Source::ground_color || quad.source == Quad::Source::ground_glow;
      bilinear |= quad.bilinear;
      light_map |= quad.light_map;
      occlude |= may_hide(quad);
      glow |= quad.to_glow;
    }
  }

  std::string defines() const {
    std::string text;
    for (const auto& [needed, name] : {std::pair{own, "OWN"},
                                       {ground, "GROUND"},
                                       {bilinear, "BILINEAR"},
                                       {light_map, "LIGHT_MAP"},
                                       {occlude, "OCCLUDE"},
                                       {clip, "CLIP"},
                                       {glow, "GLOW"}}) {
      if (needed) text.append("#define ").append(name).append("\n");
    }
    return text;
  }
};

// [render.clip.cover] A parallelogram is where two slabs cross.
std::vector<float> slabs_of(const Clip& clip, double scale) {
  std::vector<float> slabs;
  for (const Corners& shape : clip.oblique) {
    for (const Point side : {shape[1] - shape[0], shape[2] - shape[0]}) {
      const Point normal = Point{-side.y, side.x} * (1 / std::hypot(side.x, side.y));
      const auto [least, most] = std::minmax({dot(normal, shape[0]) * scale, dot(normal, shape[3]) * scale});
      for (const float number : vec4(normal.x, normal.y, least, most)) slabs.push_back(number);
    }
  }
  return slabs;
}

// [render.clip.cover]
void scissor(const Functions& gl, const Clip& clip, Size target, double scale) {
  const auto edge = [&](double at, int size) {
    return static_cast<int>(std::clamp(std::ceil(at * scale - 0.5), 0.0, 1.0 * size));
  };
  const IntBox box{edge(clip.least.x, target.w), edge(clip.least.y, target.h), edge(clip.most.x, target.w),
                   edge(clip.most.y, target.h)};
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
    if (plane->size() != size) *plane = Surface(device, size);
    plane->clear(0);
  }
}

void Surroundings::give(Pass& pass, Size target, Offset camera) const {
  pass.sample("u_light_cells", light_cells)
      .sample("u_ground_color", ground_color)
      .sample("u_ground_glow", ground_glow)
      .sample("u_ground_lift", ground_lift)
      .set("u_light_place", {light_origin.x, light_origin.y, light_cell, light_cell})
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
    const std::vector<float> slabs = slabs_of(*run.clip, drain.scale);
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
