#pragma once

#include <memory>

#include "tycho/render/detail/backend.hpp"

namespace tycho::render {

// A texture for pixels that are rewritten each frame. It keeps a copy of them, to tell which rows changed.
class Stream {
 public:
  // Makes the texture show that box of the image. No quad may be waiting on it.
  const Texture* show(Backend& backend, const Image& image, IntBox box);

 private:
  std::unique_ptr<Texture> texture_;
  Image shown_;
};

}  // namespace tycho::render
