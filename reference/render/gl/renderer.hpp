#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tycho/render/gl/device.hpp"
#include "tycho/render/renderer.hpp"

namespace tycho::render::gl {

// Our passes bind their own textures below this unit. The caller may use it and the six after it.
inline constexpr int first_free_unit = 8;

// It belongs to the device that made it.
struct Program {
  GLuint name = 0;
  std::map<std::string, GLint> uniforms;  // −1 for one that the shaders do not use.
};

// Told of each GL error, at the next finish or `read`, and of each program that fails. Without one, a GL error throws
// std::runtime_error.
using OnError = std::function<void(const std::string& message)>;

// Draws with shaders. Only `read` takes pixels back from the GPU.
class Renderer final : public render::Renderer {
 public:
  Renderer(std::shared_ptr<Device> device, Options options, OnError on_error = {});

  // GLSL ES 3.00. `shader_file("view.vert")` serves as the vertex shader, and `#include "light.glsl"` declares what a
  // light can read. Throws Refusal, with the compiler's log.
  Program program(std::string_view vertex, std::string_view fragment, const std::vector<std::string>& uniforms);
  // A light of your own: the fragment shader's output, alpha included, replaces lit.
  void light_pass(const Program& program, const std::function<void(const Functions&, const Program&)>& set_uniforms);
  // A finish of your own: the canvas takes the fragment shader's color. `#include "finish.glsl"` declares what it can
  // read. The overlay still waits.
  void finish_pass(const Program& program, const std::function<void(const Functions&, const Program&)>& set_uniforms);
  // `own_texture` as GL knows it, premultiplied and with rows from the top, for `set_uniforms` to bind.
  // Refuses a picture with a side past the device's `max_texture_side`.
  GLuint own_texture_name(const Picture& picture);

 private:
  void stepped_pass(int bands, Rgb dark) override;
};

}  // namespace tycho::render::gl
