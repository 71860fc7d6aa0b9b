// Each iteration is one frame of 320 × 180. A rival must first draw the same picture as Tycho, or it is not timed.
#include <SDL.h>
#include <benchmark/benchmark.h>
#include <cairo.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numbers>
#include <vector>

#include "tycho/common/random.hpp"
#include "tycho/render/gl/detail/surface.hpp"
#include "tycho/render/gl/detail/textures.hpp"
#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render {
namespace {

constexpr Size view{320, 180};
constexpr int side = 16, kinds = 32;

struct Item {
  int sprite;  // −1 for a fill.
  Rect rect;
  Color color;
  double angle = 0, scale = 1;
  bool transformed() const { return angle != 0 || scale != 1; }
};

// 200 fills, 2,000 sprites with soft edges, and 100 more that are turned or scaled, all `times` over.
struct Scene {
  std::vector<Picture> sprites;
  std::vector<Item> items;

  explicit Scene(int times = 1) {
    Random random(1);
    const auto below = [&](int limit) { return 1.0 * random.below(limit); };
    for (int kind = 0; kind < kinds; ++kind) {
      Image image{{side, side}, {}};
      for (int texel = 0; texel < side * side; ++texel) {
        const int x = texel % side, y = texel / side;
        const double alpha = std::clamp((9 - std::hypot(x - 7.5, y - 7.5)) * 64, 0.0, 255.0);
        for (const double tone : {below(256), below(256), below(256), alpha}) image.rgba.push_back(tone);
      }
      sprites.emplace_back(image);
    }
    for (int index = 0; index < 2300 * times; ++index) {
      Item item{static_cast<int>(below(kinds)), {below(view.w) - 8, below(view.h) - 8, side, side}};
      if (index % 23 < 2) {
        item = {-1, {item.rect.x, item.rect.y, 4 + below(36), 4 + below(24)}, {below(256) / 255, 0.4, 0.2, 0.6}};
      }
      if (index % 46 == 2) item.angle = 0.1 + below(100) / 17;
      if (index % 46 == 25) item.scale = 2;
      items.push_back(item);
    }
  }

  void draw(Context& context) const {
    for (const Item& item : items) {
      if (item.sprite < 0) {
        context.set_fill(item.color);
        context.fill_rect(item.rect);
      } else if (item.transformed()) {
        context.save();
        context.translate(item.rect.x, item.rect.y);
        context.rotate(item.angle);
        context.scale(item.scale, item.scale);
        context.draw_image(sprites[item.sprite], 0, 0);
        context.restore();
      } else {
        context.draw_image(sprites[item.sprite], item.rect.x, item.rect.y);
      }
    }
  }
};

// `plain` is the cheapest way to drain the queue, and is timed too.
void draw_frame(Renderer& renderer, const Scene& scene) {
  renderer.frame_begin();
  scene.draw(renderer.color());
  renderer.plain();
}

// Turned sprites may differ along their edges and their texels' borders: in this many of every 100 bytes.
void require_same_picture(benchmark::State& state, const Scene& scene, const Image& got, int percent_off = 1) {
  software::Renderer renderer({view});
  draw_frame(renderer, scene);
  const Image want = renderer.read(Layer::scene);
  std::size_t wrong = 0;
  for (std::size_t byte = 0; byte < want.rgba.size(); ++byte) wrong += std::abs(want.rgba[byte] - got.rgba[byte]) > 4;
  if (wrong > want.rgba.size() * percent_off / 100) state.SkipWithError("the rival draws another picture");
}

void software_drawing(benchmark::State& state, int times, software::FastPaths fast_paths) {
  const Scene scene(times);
  software::Renderer renderer({view}, fast_paths);
  for (auto _ : state) draw_frame(renderer, scene);
}

void copy_swapping_red_and_blue(const std::uint8_t* from, std::uint8_t* to, int pixels) {
  for (int byte = 0; byte < 4 * pixels; ++byte) to[byte] = from[byte % 2 == 0 ? byte ^ 2 : byte];
}

// Cairo does no more than Tycho: no antialiasing, the nearest texel, and patterns made beforehand.
class Cairo {
 public:
  explicit Cairo(const Scene& scene) : scene_(scene) {
    cairo_set_antialias(cairo_, CAIRO_ANTIALIAS_NONE);
    for (const Picture& sprite : scene.sprites) {
      cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
      const Image image = gl::premultiplied(sprite.image(), whole(sprite.size()));
      copy_swapping_red_and_blue(image.rgba.data(), cairo_image_surface_get_data(surface), side * side);
      cairo_surface_mark_dirty(surface);
      patterns_.push_back(cairo_pattern_create_for_surface(surface));
      cairo_pattern_set_filter(patterns_.back(), CAIRO_FILTER_NEAREST);
      cairo_surface_destroy(surface);
    }
  }

  ~Cairo() {
    for (cairo_pattern_t* pattern : patterns_) cairo_pattern_destroy(pattern);
    cairo_destroy(cairo_);
    cairo_surface_destroy(target_);
  }

  void draw() {
    cairo_set_source_rgb(cairo_, 0, 0, 0);
    cairo_paint(cairo_);
    for (const Item& item : scene_.items) {
      if (item.sprite < 0) {
        cairo_set_source_rgba(cairo_, item.color.r, item.color.g, item.color.b, item.color.a);
        cairo_rectangle(cairo_, item.rect.x, item.rect.y, item.rect.w, item.rect.h);
        cairo_fill(cairo_);
        continue;
      }
      cairo_translate(cairo_, item.rect.x, item.rect.y);
      if (item.transformed()) {
        cairo_rotate(cairo_, item.angle);
        cairo_scale(cairo_, item.scale, item.scale);
      }
      cairo_set_source(cairo_, patterns_[item.sprite]);
      cairo_paint(cairo_);
      cairo_identity_matrix(cairo_);
    }
    cairo_surface_flush(target_);
  }

  Image read() {
    Image image{view, std::vector<std::uint8_t>(4 * view.w * view.h)};
    copy_swapping_red_and_blue(cairo_image_surface_get_data(target_), image.rgba.data(), view.w * view.h);
    return image;
  }

 private:
  const Scene& scene_;
  cairo_surface_t* target_ = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, view.w, view.h);
  cairo_t* cairo_ = cairo_create(target_);
  std::vector<cairo_pattern_t*> patterns_;
};

// SDL2's software renderer with its quickest choices: a target with no alpha, textures in the format that its SIMD
// blitter takes, the nearest texel, and `SDL_RenderCopyEx`, which turns a sprite faster than `SDL_RenderGeometry`.
class Sdl {
 public:
  explicit Sdl(const Scene& scene) : scene_(scene) {
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    for (const Picture& sprite : scene.sprites) {
      std::array<std::uint8_t, 4 * side * side> texels;
      copy_swapping_red_and_blue(sprite.image().rgba.data(), texels.data(), side * side);
      textures_.push_back(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side));
      SDL_UpdateTexture(textures_.back(), nullptr, texels.data(), 4 * side);
      SDL_SetTextureBlendMode(textures_.back(), SDL_BLENDMODE_BLEND);
      SDL_SetTextureScaleMode(textures_.back(), SDL_ScaleModeNearest);
    }
  }

  ~Sdl() {
    SDL_DestroyRenderer(renderer_);  // With its textures.
    SDL_FreeSurface(target_);
  }

  void draw() {
    const auto tone = [](double share) { return static_cast<Uint8>(std::lround(share * 255)); };
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    for (const auto& [sprite, rect, color, angle, scale] : scene_.items) {
      const SDL_Rect to{static_cast<int>(rect.x), static_cast<int>(rect.y), static_cast<int>(rect.w * scale),
                        static_cast<int>(rect.h * scale)};
      if (sprite < 0) {
        SDL_SetRenderDrawColor(renderer_, tone(color.r), tone(color.g), tone(color.b), tone(color.a));
        SDL_RenderFillRect(renderer_, &to);
      } else if (angle == 0) {
        SDL_RenderCopy(renderer_, textures_[sprite], nullptr, &to);
      } else {
        const SDL_Point pivot{0, 0};
        SDL_RenderCopyEx(renderer_, textures_[sprite], nullptr, &to, angle * 180 / std::numbers::pi, &pivot,
                         SDL_FLIP_NONE);
      }
    }
    SDL_RenderFlush(renderer_);
  }

  Image read() {
    Image image{view, std::vector<std::uint8_t>(4 * view.w * view.h)};
    SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image.rgba.data(), 4 * view.w);
    return image;
  }

 private:
  const Scene& scene_;
  SDL_Surface* target_ = SDL_CreateRGBSurfaceWithFormat(0, view.w, view.h, 32, SDL_PIXELFORMAT_XRGB8888);
  SDL_Renderer* renderer_ = SDL_CreateSoftwareRenderer(target_);
  std::vector<SDL_Texture*> textures_;
};

template <typename Rival>
void rival_drawing(benchmark::State& state, int percent_off) {
  const Scene scene;
  Rival rival(scene);
  rival.draw();
  require_same_picture(state, scene, rival.read(), percent_off);
  for (auto _ : state) rival.draw();
}

std::shared_ptr<gl::Device> open_device(benchmark::State& state) {
  try {
    static thread_local const auto device = std::make_shared<gl::Device>();
    return device;
  } catch (const gl::Unavailable& cause) {
    state.SkipWithError(cause.what());
    return {};
  }
}

// The first frame compiles shaders, and is not timed.
template <typename Frame>
void time_on_gl(benchmark::State& state, gl::Device& device, Frame frame) {
  frame();
  device.gl().Finish();
  for (auto _ : state) {
    frame();
    device.gl().Finish();
  }
}

void gl_drawing(benchmark::State& state, int times) {
  const auto device = open_device(state);
  if (!device) return;
  const Scene scene(times);
  gl::Renderer renderer(device, {view});
  time_on_gl(state, *device, [&] { draw_frame(renderer, scene); });
}

constexpr const char* bare_vertex = R"(#version 300 es
layout(location = 0) in vec4 sides;
layout(location = 1) in vec4 corner_and_sprite;
layout(location = 2) in vec4 color;
out vec2 uv;
flat out vec4 tint;
void main() {
  vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 at = corner_and_sprite.xy + sides.xy * share.x + sides.zw * share.y;
  gl_Position = vec4(at.x / 160.0 - 1.0, 1.0 - at.y / 90.0, 0.0, 1.0);
  uv = vec2((corner_and_sprite.z + share.x) / 64.0, share.y);
  tint = color;
})";

constexpr const char* bare_fragment = R"(#version 300 es
precision highp float;
uniform sampler2D sheet;
in vec2 uv;
flat in vec4 tint;
out vec4 color;
void main() { color = texture(sheet, uv) * tint; })";

// The least that GL can be asked: a clear, one upload of instances that are ready made, and one draw.
void bare_gl_drawing(benchmark::State& state) {
  const auto device = open_device(state);
  if (!device) return;
  const Scene scene;
  const gl::Surface target(*device, view), sheet(*device, {64 * side, side});
  const IntBox box = whole({side, side});
  for (int kind = 0; kind < kinds; ++kind) {
    sheet.upload(gl::premultiplied(scene.sprites[kind].image(), box), box, {kind * side, 0});
  }
  sheet.upload({{side, side}, std::vector<std::uint8_t>(4 * side * side, 255)}, box, {kinds * side, 0});
  std::vector<float> instances;
  for (const auto& [sprite, rect, color, angle, scale] : scene.items) {
    const Point turn = direction(angle) * scale;
    const Color tint = sprite < 0 ? color : Color{1, 1, 1, 1};
    for (const double number :
         {turn.x * rect.w, turn.y * rect.w, -turn.y * rect.h, turn.x * rect.h, rect.x, rect.y,
          sprite < 0 ? 1.0 * kinds : sprite, 0.0, tint.r * tint.a, tint.g * tint.a, tint.b * tint.a, tint.a}) {
      instances.push_back(static_cast<float>(number));
    }
  }

  const gl::Functions& gl = device->gl();
  gl::Pass(*device, device->program(bare_vertex, bare_fragment)).sample("sheet", sheet);
  GLuint array = 0;
  gl.GenVertexArrays(1, &array);
  gl.BindVertexArray(array);
  gl.BindBuffer(GL_ARRAY_BUFFER, device->quad_buffer);
  for (std::size_t attribute = 0; attribute < 3; ++attribute) {
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, 1);
    gl.VertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, 48, reinterpret_cast<const void*>(16 * attribute));
  }
  time_on_gl(state, *device, [&] {
    target.clear(1);
    gl.Enable(GL_BLEND);
    gl.BlendEquation(GL_FUNC_ADD);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.BufferData(GL_ARRAY_BUFFER, instances.size() * sizeof(float), instances.data(), GL_STREAM_DRAW);
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(scene.items.size()));
  });
  require_same_picture(state, scene, target.read());
}

// The scene, 100 glowing sprites, the smooth light, and `Blur` with a wet strip.
void whole_frame(Renderer& renderer, const Scene& scene) {
  static const Smooth light{{Image{{41, 24}, std::vector<std::uint8_t>(41 * 24 * 4, 180)}, 8}};
  renderer.frame_begin();
  scene.draw(renderer.color());
  for (int index = 0; index < 100; ++index) renderer.glow().draw_image(scene.sprites[0], 3 * index, index * 37 % 170);
  renderer.smooth(light);
  renderer.blur({.wets = {{0, 140, 320, 40, 0.4}}});
}

void software_frame(benchmark::State& state) {
  const Scene scene;
  software::Renderer renderer({view});
  for (auto _ : state) whole_frame(renderer, scene);
}

void gl_frame(benchmark::State& state) {
  const auto device = open_device(state);
  if (!device) return;
  const Scene scene;
  gl::Renderer renderer(device, {view});
  time_on_gl(state, *device, [&] { whole_frame(renderer, scene); });
}

// llvmpipe draws on threads of its own, so all are timed by the clock.
template <typename... Arguments>
void add(const std::string& name, void (*run)(benchmark::State&, Arguments...), Arguments... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), run, arguments...)->UseRealTime()->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  using software::FastPaths;
  const FastPaths best = software::best_fast_paths();
  for (const auto& [work, fast_paths] :
       {std::pair<std::string, FastPaths>{"draw-software", best}, {"draw-software-portable", FastPaths::portable}}) {
    add(work + "/tycho", software_drawing, 1, fast_paths);
    add(work + "/cairo", rival_drawing<Cairo>, 1);
    // SDL2 puts a turned sprite up to a pixel away, which changes most of its random texels, and its blend rounds down.
    add(work + "/sdl2", rival_drawing<Sdl>, 4);
  }
  add("draw-software-tenfold/tycho", software_drawing, 10, best);
  add("draw-gl/tycho", gl_drawing, 1);
  add("draw-gl/bare", bare_gl_drawing);
  add("draw-gl-tenfold/tycho", gl_drawing, 10);
  add("frame-software/tycho", software_frame);
  add("frame-gl/tycho", gl_frame);
  return true;
}();

}  // namespace
}  // namespace tycho::render
