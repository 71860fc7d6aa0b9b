#pragma once

#include <cstdint>
#include <stdexcept>

namespace tycho::render::gl {

// There is no GL to draw with. The message says why.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Where a context comes from. TYCHO_GL, if it is set, names the one that the first two stand for.
enum class Api : std::uint8_t {
  any,           // A real GPU if there is one, and else as `osmesa_first`.
  osmesa_first,  // The first of the rest that the system has. OSMesa is never a GPU, so its pictures vary least.
  osmesa,        // OpenGL 3.3 core. Mesa 25.1 removed it.
  egl,           // OpenGL ES 3.0 with no window, on a real GPU if there is one.
  egl_desktop,   // The same with OpenGL 3.3 core.
  webgl          // WebGL 2, in a build by Emscripten.
};

}  // namespace tycho::render::gl
