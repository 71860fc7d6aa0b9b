#pragma once

#include <GLES3/gl3.h>

namespace tycho::render::gl {

// All are in OpenGL ES 3.0. `Device::function` finds any other.
// clang-format off
#define TYCHO_GL_FUNCTIONS(F) \
  F(ActiveTexture) F(AttachShader) F(BindBuffer) F(BindFramebuffer) F(BindTexture) F(BindVertexArray) \
  F(BlendEquation) F(BlendFunc) F(BlendFuncSeparate) F(BufferData) F(Clear) F(ClearColor) F(ColorMask) \
  F(CompileShader) F(CopyTexSubImage2D) F(CopyTexSubImage3D) F(CreateProgram) F(CreateShader) F(DeleteProgram) \
  F(DeleteShader) F(DeleteTextures) F(Disable) F(DrawArrays) F(DrawArraysInstanced) F(DrawBuffers) F(Enable) \
  F(EnableVertexAttribArray) F(Finish) F(FramebufferTexture2D) F(FramebufferTextureLayer) F(GenBuffers) \
  F(GenFramebuffers) F(GenTextures) F(GenVertexArrays) F(GetError) F(GetIntegerv) F(GetProgramInfoLog) \
  F(GetProgramiv) F(GetShaderInfoLog) F(GetShaderiv) F(GetString) F(GetUniformLocation) F(LinkProgram) F(PixelStorei) \
  F(ReadPixels) F(Scissor) F(ShaderSource) F(TexImage2D) F(TexParameteri) F(TexStorage2D) F(TexStorage3D) \
  F(TexSubImage2D) F(TexSubImage3D) F(Uniform1f) F(Uniform1i) F(Uniform2f) F(Uniform2i) F(Uniform3f) F(Uniform4f) \
  F(Uniform4fv) F(UniformMatrix3fv) F(UseProgram) F(VertexAttribDivisor) F(VertexAttribPointer) F(Viewport)
// clang-format on

// One context's own entry points: `gl.Clear` is its `glClear`. The header's prototypes only lend their types.
struct Functions {
#define TYCHO_GL_MEMBER(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  TYCHO_GL_FUNCTIONS(TYCHO_GL_MEMBER)
#undef TYCHO_GL_MEMBER
};

}  // namespace tycho::render::gl
