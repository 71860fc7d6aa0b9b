#include <GLES3/gl3.h>

#include "tycho/render/gl/detail/library.hpp"
#include "tycho/render/gl/detail/platform.hpp"

namespace tycho::render::gl {
namespace {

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
  Library library_ = Library::osmesa();
  MakeCurrent* make_current_ = library_.get<MakeCurrent>("OSMesaMakeCurrent");
  void (*destroy_)(void*) = library_.get<void(void*)>("OSMesaDestroyContext");
  void* context_ = nullptr;
  GLubyte pixel_[4] = {};
};

}  // namespace

std::unique_ptr<Platform> open_osmesa() { return std::make_unique<OsMesa>(); }

}  // namespace tycho::render::gl
