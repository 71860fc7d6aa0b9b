#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "tycho/render/color.hpp"
#include "tycho/render/detail/keeper.hpp"
#include "tycho/render/detail/quad.hpp"
#include "tycho/render/gradient.hpp"
#include "tycho/render/ground.hpp"

namespace tycho::render {

// A stand-in for a 2D canvas's context. Each call that draws becomes quads in a queue.
class Context {
 public:
  enum class Target : std::uint8_t { color, glow, both, overlay };

  // A `Renderer` makes them. `feet` is read at each call.
  Context(Target target, Queue& queue, Keeper& keeper, const Ground& ground, const double& feet);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  void reset();
  void save();
  void restore();

  void translate(double x, double y);
  void scale(double x, double y);
  void rotate(double radians);
  void set_transform(const Transform& transform) { state_.transform = transform; }
  void clip_rect(Rect rect);

  // As on a 2D canvas, an unknown color or mode, or an alpha outside 0..1, is ignored.
  void set_fill(Color color) { state_.fill = color; }
  void set_fill(std::string_view css);
  void set_fill(LinearGradient gradient);
  void set_fill(RadialGradient gradient);
  void set_alpha(double alpha);
  void set_mode(Mode mode) { state_.mode = mode; }
  void set_mode(std::string_view name);
  void set_smoothing(bool on) { state_.smoothing = on; }
  void set_tint(std::optional<Rgb> tint);
  void set_light_map(bool on) { state_.light_map = on; }

  void fill_rect(Rect rect);
  void clear_rect(Rect rect);
  void draw_image(const Picture& picture, double x, double y);
  void draw_image(const Picture& picture, Rect to);
  void draw_image(const Picture& picture, Rect from, Rect to);
  // For pixels that are rewritten each frame: the box is read now, and not kept.
  void draw_pixels(const Image& image, Rect from, Rect to);

 private:
  // Gradients and clips are shared, so that `save` is cheap.
  using Linear = std::shared_ptr<const LinearGradient>;
  using Radial = std::shared_ptr<const RadialGradient>;

  // [render.context.reset] [render.context.save]
  struct State {
    Transform transform;
    std::shared_ptr<const Clip> clip = std::make_shared<const Clip>();
    std::variant<Color, Linear, Radial> fill = Color{};
    double alpha = 1;
    Mode mode = Mode::source_over;
    Rgb tint;
    bool smoothing = false, light_map = false;
  };

  Corners corners(double x0, double y0, double x1, double y1) const;
  std::optional<Quad> quad_for(const Rect& rect) const;
  std::optional<Quad> picture_quad(Size size, Rect from, Rect to, bool smoothing) const;
  void push_flat(Quad quad, Color color);
  void push_kept(Quad& quad, const Keeper::Kept& kept);
  void push_snapshot(Quad& quad, const Image& image);
  void fill_linear(Quad quad, const Rect& rect, const LinearGradient& gradient);
  void fill_radial(const Rect& rect, const RadialGradient& gradient);

  Target target_;
  Queue& queue_;
  Keeper& keeper_;
  const Ground& ground_;
  const double& feet_;
  State state_;
  std::vector<State> saved_;
};

}  // namespace tycho::render
