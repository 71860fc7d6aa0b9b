#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "tycho/render/gl/api.hpp"
#include "tycho/render/gl/functions.hpp"

namespace tycho::render::gl {

class Platform;
class Surface;

// An embedded file of shaders/, by its name. "view.vert" makes one triangle over the whole target.
std::string_view shader_file(std::string_view name);

// A GL context and what is slow to make in it. Any number of renderers may share one, on the thread that made it.
class Device {
 public:
  // Throws Unavailable.
  explicit Device(Api api = Api::any);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  // Makes the context current, if another device's is.
  const Functions& gl();
  void* function(const char* name);
  // Names the driver, for a person: GL's version and renderer.
  std::string description();
  int max_texture_side() const { return max_texture_side_; }
  // Lowers it, to see what a smaller GPU would do. Call it before making a renderer.
  void limit_texture_side(int side) { max_texture_side_ = std::min(max_texture_side_, side); }

  // Compiles and links, once for each pair of texts. The program lives as long as the device.
  // A line `#include "NAME"` stands for that shader file. Throws Refusal, with the compiler's log.
  GLuint program(std::string_view vertex, std::string_view fragment);
  // The same for two shader files, with `defines` after the second's version line.
  GLuint embedded_program(std::string_view vertex, std::string_view fragment, std::string_view defines = {});

  // All drawing goes through one framebuffer. Quads have a vertex array with one buffer, and passes an empty one.
  GLuint framebuffer = 0, quad_array = 0, quad_buffer = 0, empty_array = 0;
  // A renderer that ends leaves its atlas here for the next. Making one takes longer than a small frame.
  std::unique_ptr<Surface> spare_atlas;

 private:
  GLuint compile(GLenum kind, std::string_view source);

  std::unique_ptr<Platform> platform_;
  Functions functions_;
  int max_texture_side_ = 0;
  std::map<std::pair<std::string, std::string>, GLuint> programs_;
  std::map<std::string, GLuint> embedded_programs_;
};

}  // namespace tycho::render::gl
