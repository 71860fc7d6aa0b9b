#include "tycho/render/gl/detail/platform.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace tycho::render::gl {
namespace {

// GL cannot be asked whether it draws on the CPU, so such drivers are known by a part of their names.
constexpr std::string_view cpu_drivers[] = {"llvmpipe",    "softpipe",          "Software Rasterizer",
                                            "SwiftShader", "Software Renderer", "Microsoft Basic Render"};

bool is_gpu(Platform& platform) {
  platform.make_current();
  const std::string name = platform.renderer();
  platform.release();
  return std::ranges::none_of(cpu_drivers, [&](std::string_view part) { return name.find(part) != std::string::npos; });
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

Api api_named(std::string_view name) {
  if (name == "osmesa") return Api::osmesa;
  if (name == "egl") return Api::egl;
  if (name == "egl-desktop") return Api::egl_desktop;
  throw Unavailable("TYCHO_GL is \"" + std::string(name) + "\", not osmesa, egl or egl-desktop");
}

std::unique_ptr<Platform> open(Api api) {
  if (api == Api::osmesa) return open_osmesa();
  if (api == Api::egl || api == Api::egl_desktop) return open_egl(api);
  if (api == Api::webgl) return open_webgl();
  if (const std::string_view name = environment("TYCHO_GL"); !name.empty()) return open(api_named(name));
#ifdef __EMSCRIPTEN__
  return open_webgl();
#else
  return choose({open_osmesa, [] { return open_egl(Api::egl); }, [] { return open_egl(Api::egl_desktop); }},
                api == Api::any ? Prefer::gpu : Prefer::first);
#endif
}

}  // namespace

std::string Platform::renderer() {
  const auto get_string = reinterpret_cast<decltype(&glGetString)>(function("glGetString"));
  const GLubyte* name = get_string ? get_string(GL_RENDERER) : nullptr;
  if (!name) throw Unavailable("the driver does not give its name");
  return reinterpret_cast<const char*>(name);
}

std::unique_ptr<Platform> choose(const std::vector<Opener>& openers, Prefer prefer) {
  std::unique_ptr<Platform> first;
  std::string causes;
  for (const Opener& opener : openers) {
    try {
      std::unique_ptr<Platform> opened = opener();
      if (prefer == Prefer::first || is_gpu(*opened)) return opened;
      if (!first) first = std::move(opened);
    } catch (const Unavailable& cause) {
      if (causes.find(cause.what()) == std::string::npos) causes.append(causes.empty() ? "" : ", and ") += cause.what();
    }
  }
  if (!first) throw Unavailable(causes);
  return first;
}

std::unique_ptr<Platform> open_platform(Api api) {
  try {
    const std::string_view refused = environment("TYCHO_NOGPU");
    if (!refused.empty() && refused != "0") throw Unavailable("TYCHO_NOGPU is set");
    return open(api);
  } catch (const Unavailable& cause) {
    throw Unavailable(std::string("there is no GL: ") + cause.what());
  }
}

}  // namespace tycho::render::gl
