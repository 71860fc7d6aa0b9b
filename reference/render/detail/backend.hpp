#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "tycho/render/detail/atlas.hpp"
#include "tycho/render/detail/quad.hpp"
#include "tycho/render/gradient.hpp"
#include "tycho/render/passes.hpp"
#include "tycho/render/picture.hpp"

namespace tycho::render {

enum class Layer : std::uint8_t { scene, glow, lit, canvas };

// What quads take when their queue is drained.
struct Drain {
  Layer color;  // Where color goes: the scene, lit, or the canvas for the overlay.
  Offset camera;
  double scale = 1;  // The layer's px a view px.
};

// Everything that touches a pixel. The `Renderer` decides what happens when, and has checked every argument. The two
// back ends share no code below this line, so their agreement is evidence.
class Backend {
 public:
  virtual ~Backend() = default;

  // Makes the scene and lit opaque black, and the glow and the bloom empty.
  virtual void resize_view(Size view, const std::vector<BloomPass>& bloom) = 0;
  // Makes it opaque black.
  virtual void resize_canvas(Size canvas) = 0;
  virtual void clear_scene_and_glow() = 0;
  virtual Image read(Layer layer) = 0;

  // Each makes a premultiplied texture: on the atlas if there is a place, else by itself.
  virtual std::unique_ptr<Texture> read_picture(const Image& straight, IntBox box, std::optional<Place> place) = 0;
  virtual std::unique_ptr<Texture> read_radial(const RadialPicture& radial, std::optional<Place> place) = 0;
  // Replaces whole rows of a texture that is by itself, from the row `top` down.
  virtual void rewrite_rows(Texture& texture, const Image& straight, IntBox box, int top) = 0;
  // Places are given out anew from now on. Textures made before keep their pixels.
  virtual void restart_atlas() = 0;

  // The planes start as zeros. A box is inside the ground, and a shift smaller than it.
  virtual void start_ground(Size size) = 0;
  virtual void copy_ground(const Image& color, const Image& glow, const Image& lift, IntBox box) = 0;
  virtual void shift_ground(Offset shift) = 0;

  virtual void draw(const Queue& queue, const Drain& drain) = 0;

  virtual void set_light_map(const LightMap& map) = 0;
  virtual void light_plain() = 0;
  virtual void light_smooth(double add) = 0;

  virtual void make_bloom(Point camera) = 0;
  virtual void finish_with_bloom() = 0;
  virtual void finish_with_blur(const Blur& blur) = 0;
};

}  // namespace tycho::render
