#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tycho/render/context.hpp"
#include "tycho/render/detail/backend.hpp"

namespace tycho::render {

struct Options {
  Size view;
  std::optional<Size> canvas;  // The view's size unless given.
  std::vector<BloomPass> bloom;
  bool occlude = false;
};

// Since `frame_begin`.
struct Stats {
  int quads = 0, draws = 0, uploads = 0;
};

// What a game draws through, on either back end: see `software::Renderer`, `gl::Renderer` and `create`.
// A frame is `frame_begin`, calls on the contexts, a light, more calls, and a finish. Bad arguments throw Refusal.
class Renderer {
 public:
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  virtual ~Renderer() = default;

  // The view and the canvas both. Without a list, the old one stays.
  void resize(Size size, const std::optional<std::vector<BloomPass>>& bloom = {});
  void frame_begin();
  // Resets only these contexts. The others keep their state.
  void frame_begin(const std::vector<Context*>& contexts);

  Context& color() { return color_; }
  Context& glow() { return glow_; }
  Context& both() { return both_; }
  Context& overlay() { return overlay_; }
  Ground& ground() { return ground_; }

  // Where the ground's origin lies in the view.
  void set_camera(Offset camera) { camera_ = camera; }
  Offset camera() const { return camera_; }
  // The view row of the feet of what is drawn next, or `feet_none`, or `feet_flat`.
  void set_feet(double feet) { feet_ = options_.occlude ? feet : feet_none; }  // [render.occlude.when]

  // Reads it now, unless it is kept already or live.
  void warm(const Picture& picture);
  // It was painted again, and is to be read anew.
  void dirty(const Picture& picture) { keeper_.dirty(picture); }
  // Warms it, and answers its place on the atlas. Nothing if it has a texture of its own.
  std::optional<Place> pic(const Picture& picture);
  // Its texture, read now if need be, for a custom light. Refuses a picture that is on the atlas.
  const Texture& own_texture(const Picture& picture);

  // The lights. A custom one calls `set_light_map` if it wants a map, and then its back end's `light_pass`.
  void plain();
  void smooth(const Smooth& light);
  void stepped(const Stepped& light);
  void set_light_map(const LightMap& map);

  // The finishes. Each ends with the overlay.
  void frame_end();
  void blur(const Blur& blur);

  // A custom finish is `bloom` if it wants one, its back end's `finish_pass`, and `draw_overlay`.
  // Makes the grid bloom's tables for the camera (−cx, −cy), as `frame_end` does by itself.
  void bloom(double cx, double cy);
  // Puts the overlay's waiting quads on the canvas, at `out` canvas px a view px.
  void draw_overlay(double out = 1);

  // For tests: this alone reads pixels back.
  Image read(Layer layer);
  const Stats& stats() const { return stats_; }
  Size view() const { return options_.view; }
  Size canvas() const { return *options_.canvas; }

 protected:
  Renderer(std::unique_ptr<Backend> backend, Options options);

  Backend& backend() { return *backend_; }
  // Drains the queue, and has `pass` replace lit.
  void light(const std::function<void()>& pass);
  void drain_for_finish();

 private:
  virtual void stepped_pass(int bands, Rgb dark) = 0;

  void draw(Queue& queue, const Drain& drain);
  void drain();

  std::unique_ptr<Backend> backend_;
  Options options_;
  Stats stats_;
  Queue queue_, overlay_queue_;
  Keeper keeper_;
  Ground ground_;
  Offset camera_;
  double feet_ = feet_none;
  bool lit_ = false;  // This frame has had a light.
  Context color_, glow_, both_, overlay_;
};

}  // namespace tycho::render
