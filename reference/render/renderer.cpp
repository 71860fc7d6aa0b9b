#include "tycho/render/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/render/limits.hpp"

namespace tycho::render {
namespace {

// Factors become single floats, and are summed. This keeps every sum finite.
void require_moderate(std::initializer_list<double> numbers, const char* what) {
  for (const double number : numbers) require_at_most(std::abs(number), max_coordinate, what);
}

// [render.refuse.size]
void require_valid(const Options& options) {
  require_size(options.view.w, options.view.h, max_view_side, "the view");
  require_size(options.canvas->w, options.canvas->h, max_view_side, "the canvas");
  require_at_most(options.bloom.size(), max_bloom_passes, "the number of bloom passes");
  for (const BloomPass& pass : options.bloom) {
    require_at_least(pass.cell, 1, "a bloom cell");
    require_at_most(pass.cell, max_bloom_cell, "a bloom cell");
    require_moderate({pass.strength}, "the size of a bloom pass's strength");
    const double cells = (std::ceil(options.view.w / pass.cell) + 2) * (std::ceil(options.view.h / pass.cell) + 2);
    require_at_most(cells * options.bloom.size(), max_bloom_cells, "the number of bloom cells");
  }
}

// [render.refuse.pass]
void require_valid(const Blur& blur, Size canvas) {
  require_at_least(blur.out, 1, "blur's out");
  require_at_most(blur.out, max_view_side, "blur's out");
  require_moderate({blur.fade, blur.time, blur.near, blur.far}, "the size of one of blur's numbers");
  require_at_most(blur.wets.size(), max_wets, "the number of wet strips");
  double wet_pixels = 0;
  for (const Wet& wet : blur.wets) {
    require_moderate({wet.x0, wet.y0, wet.x1, wet.depth, wet.k}, "the size of one of a wet strip's numbers");
    wet_pixels += std::clamp((wet.x1 - wet.x0) * blur.out, 0.0, 1.0 * canvas.w) *
                  std::clamp(wet.depth * blur.out, 0.0, 1.0 * canvas.h);
  }
  require_at_most(wet_pixels, max_wet_pixels, "the area of the wet strips");
}

}  // namespace

Renderer::Renderer(std::unique_ptr<Backend> backend, Options options)
    : backend_(std::move(backend)),
      options_(std::move(options)),
      keeper_(*backend_, stats_.uploads, {&queue_, &overlay_queue_}),
      ground_(*backend_, stats_.uploads),
      color_(Context::Target::color, queue_, keeper_, ground_, feet_),
      glow_(Context::Target::glow, queue_, keeper_, ground_, feet_),
      both_(Context::Target::both, queue_, keeper_, ground_, feet_),
      overlay_(Context::Target::overlay, overlay_queue_, keeper_, ground_, feet_) {
  if (!options_.canvas) options_.canvas = options_.view;
  require_valid(options_);
  backend_->resize_view(options_.view, options_.bloom);
  backend_->resize_canvas(*options_.canvas);
  backend_->set_light_map({Image{{1, 1}, {255, 255, 255, 255}}});  // [render.picture.light-map]
}

// [render.frame.resize]
void Renderer::resize(Size size, const std::optional<std::vector<BloomPass>>& bloom) {
  Options next{size, size, bloom.value_or(options_.bloom), options_.occlude};
  require_valid(next);
  if (size != options_.view || next.bloom != options_.bloom) backend_->resize_view(size, next.bloom);
  if (size != *options_.canvas) backend_->resize_canvas(size);
  options_ = std::move(next);
}

void Renderer::frame_begin() { frame_begin({&color_, &glow_, &both_, &overlay_}); }

// [render.frame.begin] [render.frame.begin-only] [render.frame.kept]
void Renderer::frame_begin(const std::vector<Context*>& contexts) {
  queue_.clear();
  overlay_queue_.clear();
  keeper_.next_frame();
  backend_->clear_scene_and_glow();
  for (Context* context : contexts) context->reset();
  stats_ = {};
  camera_ = {};
  feet_ = feet_none;
  lit_ = false;
}

void Renderer::warm(const Picture& picture) { pic(picture); }

// [render.lockstep.pic]
std::optional<Place> Renderer::pic(const Picture& picture) {
  if (picture.kind() == Picture::Kind::live || ground_.plane_of(picture)) return {};
  return keeper_.keep(picture).place;
}

// [render.lockstep.own-tex]
const Texture& Renderer::own_texture(const Picture& picture) {
  if (picture.kind() == Picture::Kind::live) return *keeper_.snapshot(picture.image(), whole(picture.size()));
  if (picture.kind() == Picture::Kind::ordinary)
    throw Refusal("only an own or a live picture has a texture of its own");
  return *keeper_.keep(picture).texture;
}

// [render.light.replace]
void Renderer::light(const std::function<void()>& pass) {
  drain();
  pass();
  lit_ = true;
}

void Renderer::plain() {
  light([&] { backend_->light_plain(); });
}

// [render.light.map] The map comes before the drain.
void Renderer::smooth(const Smooth& smooth) {
  require_moderate({smooth.add}, "the size of a light's add");
  set_light_map(smooth.map);
  light([&] { backend_->light_smooth(smooth.add); });
}

// [render.refuse.pass]
void Renderer::stepped(const Stepped& stepped) {
  require_at_least(stepped.bands, 1, "a light's number of bands");
  require_at_most(stepped.bands, max_bands, "a light's number of bands");
  require_moderate({stepped.dark.r, stepped.dark.g, stepped.dark.b}, "the size of a channel of dark");
  set_light_map(stepped.map);
  stepped_pass(stepped.bands, stepped.dark);
}

void Renderer::set_light_map(const LightMap& map) {
  require_valid(map.cells, "a light's grid");
  require_at_least(map.cell, 1 / max_coordinate, "a light's cell");
  require_moderate({map.cell, map.origin.x, map.origin.y}, "the size of a light's cell or origin");
  backend_->set_light_map(map);
  ++stats_.uploads;
}

// [render.lockstep.bloom]
void Renderer::bloom(double cx, double cy) {
  require_moderate({cx, cy}, "the size of the bloom's camera");
  drain();
  backend_->make_bloom({-cx, -cy});
}

// [render.lockstep.overlay]
void Renderer::draw_overlay(double out) {
  require_at_least(out, 1, "the overlay's out");
  require_at_most(out, max_view_side, "the overlay's out");
  draw(overlay_queue_, {Layer::canvas, {}, out});
}

// [render.frame.unlit] With no light, the tables stay as the last bloom left them. [render.overlay.last]
void Renderer::frame_end() {
  drain_for_finish();
  if (lit_) backend_->make_bloom({1.0 * camera_.x, 1.0 * camera_.y});
  backend_->finish_with_bloom();
  draw_overlay();
}

// [render.blur.overlay]
void Renderer::blur(const Blur& blur) {
  require_valid(blur, canvas());
  drain_for_finish();
  backend_->finish_with_blur(blur);
  draw_overlay(blur.out);
}

// [render.frame.read]
Image Renderer::read(Layer layer) {
  if (layer != Layer::canvas) drain();
  return backend_->read(layer);
}

// [render.stats.quads] [render.stats.uploads] [render.lockstep.stats]
void Renderer::draw(Queue& queue, const Drain& drain) {
  if (queue.quads().empty()) return;
  backend_->draw(queue, drain);
  stats_.quads += static_cast<int>(queue.quads().size());
  stats_.draws += static_cast<int>(queue.runs().size());
  ++stats_.uploads;
  queue.clear();
}

// [render.frame.drain] [render.context.after-light]
void Renderer::drain() { draw(queue_, {lit_ ? Layer::lit : Layer::scene, camera_}); }

// [render.frame.unlit]
void Renderer::drain_for_finish() {
  if (!lit_) queue_.clear();
  drain();
}

}  // namespace tycho::render
