#include "tycho/render/gl/device.hpp"

#include <stdexcept>

#include "tycho/common/refusal.hpp"
#include "tycho/render/gl/detail/platform.hpp"
#include "tycho/render/gl/detail/surface.hpp"

namespace tycho::render::gl {
namespace {

thread_local Platform* current = nullptr;

void release_current() {
  if (current) std::exchange(current, nullptr)->release();
}

constexpr std::pair<std::string_view, std::string_view> shader_files[] = {
#include "generated/shaders.inc"
};

// An included file may include others.
std::string with_includes(std::string source) {
  constexpr std::string_view directive = "#include \"";
  for (std::size_t at = 0; (at = source.find(directive, at)) != std::string::npos;) {
    const std::size_t name = at + directive.size(), end = source.find('"', name);
    if (end == std::string::npos) break;
    source.replace(at, end + 1 - at, shader_file(source.substr(name, end - name)));
  }
  return source;
}

std::string log_of(GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
  std::string log(8192, '\0');
  GLsizei length = 0;
  get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
  return log.substr(0, length);
}

}  // namespace

std::string_view shader_file(std::string_view name) {
  for (const auto& [file, text] : shader_files) {
    if (file == name) return text;
  }
  throw Refusal("there is no shader file \"" + std::string(name) + "\"");
}

Device::Device(Api api) {
  release_current();
  platform_ = open_platform(api);
  const auto load = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(platform_->function(name));
    if (!function) throw Unavailable(std::string("there is no GL: the driver has no ") + name);
  };
#define TYCHO_GL_LOAD(name) load(functions_.name, "gl" #name);
  TYCHO_GL_FUNCTIONS(TYCHO_GL_LOAD)
#undef TYCHO_GL_LOAD
  gl().GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_side_);
  gl().Disable(GL_DITHER);
  gl().GenFramebuffers(1, &framebuffer);
  gl().GenVertexArrays(1, &quad_array);
  gl().GenVertexArrays(1, &empty_array);
  gl().GenBuffers(1, &quad_buffer);
}

// Every GL object goes with the context.
Device::~Device() {
  spare_atlas.reset();
  if (current != platform_.get()) return;
  gl().Finish();
  release_current();
}

const Functions& Device::gl() {
  if (current != platform_.get()) {
    release_current();
    platform_->make_current();
    current = platform_.get();
  }
  return functions_;
}

void* Device::function(const char* name) { return platform_->function(name); }

std::string Device::description() {
  const std::string version = reinterpret_cast<const char*>(gl().GetString(GL_VERSION));
  return (version.starts_with("OpenGL") ? "" : "OpenGL ") + version + " on " + platform_->renderer();
}

GLuint Device::compile(GLenum kind, std::string_view source) {
  const std::string text = with_includes(std::string(source));
  const char* pointer = text.c_str();
  const GLuint shader = gl().CreateShader(kind);
  gl().ShaderSource(shader, 1, &pointer, nullptr);
  gl().CompileShader(shader);
  GLint compiled = GL_FALSE;
  gl().GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled) return shader;
  const std::string log = log_of(shader, gl().GetShaderInfoLog);
  gl().DeleteShader(shader);
  throw Refusal(std::string(kind == GL_VERTEX_SHADER ? "the vertex" : "the fragment") + " shader does not compile:\n" +
                log);
}

GLuint Device::program(std::string_view vertex, std::string_view fragment) {
  std::pair<std::string, std::string> key(vertex, fragment);
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;
  const GLuint program = gl().CreateProgram();
  try {
    for (const auto& [kind, source] : {std::pair{GL_VERTEX_SHADER, vertex}, std::pair{GL_FRAGMENT_SHADER, fragment}}) {
      const GLuint shader = compile(kind, source);
      gl().AttachShader(program, shader);
      gl().DeleteShader(shader);
    }
    gl().LinkProgram(program);
    GLint linked = GL_FALSE;
    gl().GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) throw Refusal("the shaders do not link:\n" + log_of(program, gl().GetProgramInfoLog));
  } catch (const Refusal&) {
    gl().DeleteProgram(program);
    throw;
  }
  return programs_[std::move(key)] = program;
}

GLuint Device::embedded_program(std::string_view vertex, std::string_view fragment, std::string_view defines) {
  GLuint& known = embedded_programs_[std::string(vertex).append(fragment).append(defines)];
  if (known) return known;
  std::string source(shader_file(fragment));
  try {
    return known = program(shader_file(vertex), source.insert(source.find('\n') + 1, defines));
  } catch (const Refusal& failure) {
    throw std::runtime_error(std::string(fragment) + ": " + failure.what());  // No fault of the caller's.
  }
}

}  // namespace tycho::render::gl
