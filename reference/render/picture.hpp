#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tycho/render/geometry.hpp"

namespace tycho::render {

// 8-bit RGBA, rows from the top.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgba;

  const std::uint8_t* at(int x, int y) const { return &rgba[(static_cast<std::size_t>(y) * size.w + x) * 4]; }
  bool operator==(const Image&) const = default;
};

// Throws Refusal if the image is empty, past the limits, or has the wrong number of bytes.
void require_valid(const Image& image, const char* what);

// A game's own canvas, with straight alpha. Copies are handles to the same picture. A renderer forgets a picture once
// its last handle is gone.
class Picture {
 public:
  enum class Kind : std::uint8_t {
    ordinary,  // Read once, onto the atlas.
    own,       // Read once, into a texture of its own: `gpuOwn`.
    live       // Read at every draw: `gpuLive`.
  };

  explicit Picture(Image image, Kind kind = Kind::ordinary);

  const Image& image() const { return *image_; }
  Size size() const { return image_->size; }
  Kind kind() const { return kind_; }

  // Both change the pixels and tell no renderer: see `Renderer::dirty`. `paint` refuses another size.
  std::span<std::uint8_t> pixels() { return image_->rgba; }
  void paint(Image image);

  bool operator==(const Picture& other) const { return image_ == other.image_; }

 private:
  friend class Keeper;
  std::shared_ptr<Image> image_;
  Kind kind_;
};

}  // namespace tycho::render
