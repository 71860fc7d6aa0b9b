#include "tycho/render/gl/detail/platform.hpp"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

// Emscripten's own call wants a canvas in the document. All drawing goes to textures, so this one is never shown.
// clang-format off
EM_JS_DEPS(tycho_webgl, "$GL");
EM_JS(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE, tycho_create_webgl_context, (), {
  if (!globalThis.OffscreenCanvas) return 0;
  const attributes = {majorVersion: 2, antialias: false, depth: false, powerPreference: "high-performance"};
  return GL.createContext(new OffscreenCanvas(1, 1), attributes);
});
// clang-format on
#endif

namespace tycho::render::gl {

#ifdef __EMSCRIPTEN__
namespace {

class WebGl final : public Platform {
 public:
  WebGl() {
    if (!context_) throw Unavailable("this JavaScript host has no WebGL 2");
  }

  ~WebGl() override { emscripten_webgl_destroy_context(context_); }
  void make_current() override { emscripten_webgl_make_context_current(context_); }
  void release() override { emscripten_webgl_make_context_current(0); }
  void* function(const char* name) override { return emscripten_webgl_get_proc_address(name); }

  // A browser may give its own name as GL_RENDERER, and the driver's only through this extension.
  std::string renderer() override {
    constexpr GLenum unmasked_renderer = 0x9246;
    if (!emscripten_webgl_enable_extension(context_, "WEBGL_debug_renderer_info")) return Platform::renderer();
    return reinterpret_cast<const char*>(glGetString(unmasked_renderer));
  }

 private:
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = tycho_create_webgl_context();
};

}  // namespace

std::unique_ptr<Platform> open_webgl() { return std::make_unique<WebGl>(); }
#else
std::unique_ptr<Platform> open_webgl() { throw Unavailable("only a build by Emscripten has WebGL"); }
#endif

}  // namespace tycho::render::gl
