#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>

namespace tycho::render::gl {

// There is no GL to draw with. The message says why.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Api : std::uint8_t {
  any,     // What TYCHO_GL names, "osmesa" or "egl". Without it OSMesa, or else EGL.
  osmesa,  // OpenGL 3.3 core. Mesa 25.1 removed it.
  egl      // OpenGL ES 3.0 with no surface, on a real GPU if there is one.
};

// A headless GL context. Its library is loaded at run time, so nothing links GL.
class Platform {
 public:
  virtual ~Platform() = default;
  virtual void make_current() = 0;
  virtual void release() = 0;
  // Null if there is none of that name.
  virtual void* function(const char* name) = 0;
};

// Throws Unavailable, as it always does under TYCHO_NOGPU=1.
std::unique_ptr<Platform> open_platform(Api api);

}  // namespace tycho::render::gl
