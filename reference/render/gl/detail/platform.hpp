#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tycho/render/gl/api.hpp"

namespace tycho::render::gl {

// A GL context with no window.
class Platform {
 public:
  virtual ~Platform() = default;
  virtual void make_current() = 0;
  virtual void release() = 0;
  // Null if there is none of that name.
  virtual void* function(const char* name) = 0;
  // GL_RENDERER, such as "llvmpipe (LLVM 15.0.6, 256 bits)". The context must be current.
  virtual std::string renderer();
};

// These throw Unavailable. No context may be current on the thread, and none is afterwards.
std::unique_ptr<Platform> open_platform(Api api);
std::unique_ptr<Platform> open_osmesa();
std::unique_ptr<Platform> open_egl(Api api);
std::unique_ptr<Platform> open_webgl();

using Opener = std::function<std::unique_ptr<Platform>()>;
enum class Prefer : std::uint8_t { first, gpu };

// The first that opens; or the first that is a real GPU, if one is preferred and there is one.
std::unique_ptr<Platform> choose(const std::vector<Opener>& openers, Prefer prefer);

}  // namespace tycho::render::gl
