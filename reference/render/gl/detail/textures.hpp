#pragma once

#include <memory>
#include <optional>

#include "tycho/render/detail/atlas.hpp"
#include "tycho/render/detail/quad.hpp"
#include "tycho/render/gl/detail/surface.hpp"
#include "tycho/render/gradient.hpp"

namespace tycho::render::gl {

// A picture on the GPU. It keeps its surface alive, so waiting quads outlast the rebuilding of an atlas.
struct PlacedTexture : Texture {
  PlacedTexture(std::shared_ptr<const Surface> on, Place at) : surface(std::move(on)), place(at) {}
  std::shared_ptr<const Surface> surface;
  Place place;
};

// Puts premultiplied pictures on the atlas, which is an array texture, or on surfaces of their own.
class Textures {
 public:
  explicit Textures(Device& device) : device_(device) {}
  Textures(const Textures&) = delete;
  Textures& operator=(const Textures&) = delete;
  ~Textures();

  std::unique_ptr<Texture> upload(const Image& premultiplied, std::optional<Place> place);
  void restart_atlas() { atlas_.reset(); }

 private:
  void reach_page(int page);

  Device& device_;
  std::shared_ptr<Surface> atlas_;  // Made for the first picture.
};

Image premultiplied(const Image& straight, IntBox box);
// Premultiplied. It is made on the CPU, as by a 2D canvas: single floats would move a hard stop or a cone's edge.
Image rasterise(const RadialPicture& radial);

}  // namespace tycho::render::gl
