#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string_view>

#include "tycho/render/gl/detail/library.hpp"
#include "tycho/render/gl/detail/platform.hpp"

namespace tycho::render::gl {
namespace {

#define TYCHO_EGL(library, name) (library).get<decltype(name)>(#name)

// A display is the whole process's, so it is never terminated.
class Egl final : public Platform {
 public:
  Egl(Library library, EGLDisplay display, bool desktop) : library_(library), display_(display) {
    if (!TYCHO_EGL(library_, eglInitialize)(display_, nullptr, nullptr)) {
      throw Unavailable("EGL has no driver (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    // A desktop context has the core profile unless another is asked for.
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, desktop ? 3 : 0, EGL_NONE};
    if (TYCHO_EGL(library_, eglBindAPI)(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API)) {
      context_ = TYCHO_EGL(library_, eglCreateContext)(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    if (!context_)
      throw Unavailable(std::string("EGL cannot make an OpenGL ") + (desktop ? "3.3" : "ES 3.0") + " context");
  }

  ~Egl() override { destroy_(display_, context_); }

  void make_current() override {
    if (!make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) throw Unavailable("EGL lost its context");
  }

  void release() override { make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

  void* function(const char* name) override {
    return reinterpret_cast<void*>(TYCHO_EGL(library_, eglGetProcAddress)(name));
  }

 private:
  Library library_;
  decltype(&eglMakeCurrent) make_current_ = TYCHO_EGL(library_, eglMakeCurrent);
  decltype(&eglDestroyContext) destroy_ = TYCHO_EGL(library_, eglDestroyContext);
  EGLDisplay display_;
  EGLContext context_ = nullptr;
};

// All but Mesa's CPU driver, which its surfaceless display gives too.
std::vector<EGLDeviceEXT> gpus(const Library& library) {
  const auto extension = TYCHO_EGL(library, eglGetProcAddress);
  const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(extension("eglQueryDevicesEXT"));
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(extension("eglQueryDeviceStringEXT"));
  std::vector<EGLDeviceEXT> devices(16);
  EGLint count = 0;
  if (!list || !query || !list(static_cast<EGLint>(devices.size()), devices.data(), &count)) return {};
  devices.resize(count);
  std::erase_if(devices, [&](EGLDeviceEXT device) {
    const char* extensions = query(device, EGL_EXTENSIONS);
    return !extensions || std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
  });
  return devices;
}

// Those that need no window system. Another maker's GPU may be only among the devices.
std::vector<EGLDisplay> displays(const Library& library) {
  const auto display_of = TYCHO_EGL(library, eglGetPlatformDisplay);
  std::vector<EGLDisplay> found{display_of(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
  for (EGLDeviceEXT device : gpus(library)) found.push_back(display_of(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
  std::erase(found, EGL_NO_DISPLAY);
  if (found.empty()) found.push_back(TYCHO_EGL(library, eglGetDisplay)(EGL_DEFAULT_DISPLAY));
  return found;
}

}  // namespace

std::unique_ptr<Platform> open_egl(Api api) {
  const Library library = Library::egl();
  std::vector<Opener> openers;
  for (EGLDisplay display : displays(library)) {
    openers.emplace_back([=] { return std::make_unique<Egl>(library, display, api == Api::egl_desktop); });
  }
  return choose(openers, Prefer::gpu);
}

}  // namespace tycho::render::gl
