// The stepped light: the worked example of `light_pass` on GL. Its shader is shaders/stepped.frag.
#include "tycho/render/gl/renderer.hpp"

namespace tycho::render::gl {

void Renderer::stepped_pass(int bands, Rgb dark) {
  const Program stepped = program(shader_file("view.vert"), shader_file("stepped.frag"), {"u_bands", "u_dark"});
  light_pass(stepped, [&](const Functions& gl, const Program& linked) {
    gl.Uniform1f(linked.uniforms.at("u_bands"), static_cast<float>(bands));
    gl.Uniform3f(linked.uniforms.at("u_dark"), static_cast<float>(dark.r), static_cast<float>(dark.g),
                 static_cast<float>(dark.b));
  });
}

}  // namespace tycho::render::gl
