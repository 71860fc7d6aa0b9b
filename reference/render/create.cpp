#include "tycho/render/create.hpp"

#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render {

Created create(const Options& options) {
  try {
    return {std::make_unique<gl::Renderer>(std::make_shared<gl::Device>(), options), {}};
  } catch (const gl::Unavailable& cause) {
    return {std::make_unique<software::Renderer>(options), cause.what()};
  }
}

}  // namespace tycho::render
