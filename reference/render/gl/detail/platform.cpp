#include "tycho/render/gl/detail/platform.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <dlfcn.h>

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

namespace tycho::render::gl {
namespace {

// It is never unloaded: Mesa leaves threads and exit handlers behind.
class Library {
 public:
  Library(std::initializer_list<const char*> files, const char* package) {
    for (const char* file : files) {
      if (!handle_) handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    }
    if (!handle_) throw Unavailable(std::string(*files.begin()) + " cannot be loaded (Debian: " + package + ")");
  }

  template <typename Function>
  Function* get(const char* name) const {
    void* found = dlsym(handle_, name);
    if (!found) throw Unavailable(std::string("the GL library has no ") + name);
    return reinterpret_cast<Function*>(found);
  }

 private:
  void* handle_ = nullptr;
};

// OSMesa's few declarations stand here, since newer systems do not have its header.
class OsMesa final : public Platform {
 public:
  OsMesa() {
    constexpr int depth_bits = 0x30, profile = 0x33, core_profile = 0x34, major = 0x36, minor = 0x37;
    const int attributes[] = {depth_bits, 0, profile, core_profile, major, 3, minor, 3, 0};
    context_ = library_.get<void*(const int*, void*)>("OSMesaCreateContextAttribs")(attributes, nullptr);
    if (!context_) throw Unavailable("OSMesa cannot make an OpenGL 3.3 context");
  }

  ~OsMesa() override { destroy_(context_); }

  // OSMesa wants a buffer to draw to, though all drawing goes to textures.
  void make_current() override {
    if (!make_current_(context_, pixel_, GL_UNSIGNED_BYTE, 1, 1)) throw Unavailable("OSMesa lost its context");
  }

  void release() override { make_current_(nullptr, nullptr, GL_UNSIGNED_BYTE, 0, 0); }
  void* function(const char* name) override { return library_.get<void*(const char*)>("OSMesaGetProcAddress")(name); }

 private:
  using MakeCurrent = GLboolean(void*, void*, GLenum, GLsizei, GLsizei);
  Library library_{{"libOSMesa.so.8", "libOSMesa.so.6", "libOSMesa.so"}, "libosmesa6"};
  MakeCurrent* make_current_ = library_.get<MakeCurrent>("OSMesaMakeCurrent");
  void (*destroy_)(void*) = library_.get<void(void*)>("OSMesaDestroyContext");
  void* context_ = nullptr;
  GLubyte pixel_[4] = {};
};

#define TYCHO_EGL(name) library_.get<decltype(name)>(#name)

// The display is the whole process's, so it is never terminated.
class SurfacelessEgl final : public Platform {
 public:
  SurfacelessEgl() {
    display_ = TYCHO_EGL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (!display_ || !TYCHO_EGL(eglInitialize)(display_, nullptr, nullptr)) {
      throw Unavailable("EGL has no surfaceless display (Debian: libegl-mesa0 and libgl1-mesa-dri)");
    }
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    TYCHO_EGL(eglBindAPI)(EGL_OPENGL_ES_API);
    context_ = TYCHO_EGL(eglCreateContext)(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!context_) throw Unavailable("EGL cannot make an OpenGL ES 3.0 context");
  }

  ~SurfacelessEgl() override { destroy_(display_, context_); }

  void make_current() override {
    if (!make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) throw Unavailable("EGL lost its context");
  }

  void release() override { make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }
  void* function(const char* name) override { return reinterpret_cast<void*>(TYCHO_EGL(eglGetProcAddress)(name)); }

 private:
  Library library_{{"libEGL.so.1"}, "libegl1"};
  PFNEGLMAKECURRENTPROC make_current_ = TYCHO_EGL(eglMakeCurrent);
  PFNEGLDESTROYCONTEXTPROC destroy_ = TYCHO_EGL(eglDestroyContext);
  EGLDisplay display_ = nullptr;
  EGLContext context_ = nullptr;
};

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::unique_ptr<Platform> open_any() {
  const std::string_view named = environment("TYCHO_GL");
  if (named == "osmesa") return std::make_unique<OsMesa>();
  if (named == "egl") return std::make_unique<SurfacelessEgl>();
  if (!named.empty()) throw Unavailable("TYCHO_GL is \"" + std::string(named) + "\", not osmesa or egl");
  try {
    return std::make_unique<OsMesa>();
  } catch (const Unavailable& first) {
    try {
      return std::make_unique<SurfacelessEgl>();
    } catch (const Unavailable& second) {
      throw Unavailable(first.what() + std::string(", and ") + second.what());
    }
  }
}

}  // namespace

std::unique_ptr<Platform> open_platform(Api api) {
  try {
    const std::string_view refused = environment("TYCHO_NOGPU");
    if (!refused.empty() && refused != "0") throw Unavailable("TYCHO_NOGPU is set");
    if (api == Api::osmesa) return std::make_unique<OsMesa>();
    if (api == Api::egl) return std::make_unique<SurfacelessEgl>();
    return open_any();
  } catch (const Unavailable& cause) {
    throw Unavailable(std::string("there is no GL: ") + cause.what());
  }
}

}  // namespace tycho::render::gl
