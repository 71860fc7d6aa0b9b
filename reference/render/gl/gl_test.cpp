#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/render/create.hpp"
#include "tycho/render/gl/renderer.hpp"

namespace tycho::render::gl {
namespace {

using Bytes = std::vector<std::uint8_t>;

bool contains(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

// Counts the calls that really reach the driver through one of a device's functions.
template <auto member>
class Spy {
  using Function = std::remove_reference_t<decltype(Functions().*member)>;

 public:
  explicit Spy(Device& device) : function_(const_cast<Functions&>(device.gl()).*member) {
    real_ = function_;
    calls = 0;
    function_ = [](auto... arguments) -> void {
      ++calls;
      if (watch) watch(arguments...);
      real_(arguments...);
    };
  }
  ~Spy() {
    function_ = real_;
    watch = {};
  }

  static inline int calls;
  static inline std::function<std::remove_pointer_t<Function>> watch;

 private:
  static inline Function real_;
  Function& function_;
};

class EachApi : public testing::TestWithParam<Api> {
 protected:
  std::shared_ptr<Device> device = std::make_shared<Device>(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Gl, EachApi, testing::Values(Api::osmesa, Api::egl),
                         [](const auto& each) { return each.param == Api::egl ? "egl" : "osmesa"; });

TEST_P(EachApi, IsTheOneAskedFor) {
  EXPECT_EQ(device->description().starts_with("OpenGL ES"), GetParam() == Api::egl) << device->description();
}

TEST_P(EachApi, TheDriverSeesOneDrawNoUploadAndNoReadInASteadyFrame) {
  Renderer renderer(device, {.view = {32, 32}, .bloom = {{4, 1}}});
  const Picture sprites[] = {Picture({{1, 1}, {1, 2, 3, 255}}), Picture({{1, 2}, Bytes(8, 200)})};
  for (const int pictures_read : {2, 0}) {
    const Spy<&Functions::DrawArraysInstanced> draws(*device);
    const Spy<&Functions::TexSubImage3D> atlas_uploads(*device);
    const Spy<&Functions::ReadPixels> reads(*device);
    renderer.frame_begin();
    for (int index = 0; index < 2000; ++index) renderer.both().draw_image(sprites[index % 2], index % 32, index % 31);
    renderer.plain();
    pictures_read ? renderer.frame_end() : renderer.blur({});
    EXPECT_EQ(draws.calls, 1);
    EXPECT_EQ(atlas_uploads.calls, pictures_read);
    EXPECT_EQ(reads.calls, 0);
  }
}

// [render.picture.rows]
TEST_P(EachApi, TheDriverIsSentOnlyTheRowsThatChanged) {
  using Runs = std::vector<std::pair<int, int>>;  // Each one's top row in the texture, and its height.
  Renderer renderer(device, {{2, 6}});
  Image image{{3, 7}, Bytes(84, 255)};
  const auto sent_after = [&](std::initializer_list<Offset> changed) {
    for (const Offset& at : changed) --image.rgba[std::size_t{4} * (at.y * 3 + at.x)];
    Runs sent;
    const Spy<&Functions::TexSubImage2D> uploads(*device);
    uploads.watch = [&](GLenum, GLint, GLint, GLint top, GLsizei, GLsizei rows, auto...) {
      sent.emplace_back(top, rows);
    };
    renderer.frame_begin();
    renderer.color().draw_pixels(image, {1, 1, 2, 6}, {0, 0, 2, 6});
    return sent;
  };
  EXPECT_EQ(sent_after({}), (Runs{{0, 6}}));
  EXPECT_EQ(sent_after({}), Runs{});
  EXPECT_EQ(sent_after({{1, 1}, {2, 2}, {2, 6}}), (Runs{{0, 2}, {5, 1}}));
  EXPECT_EQ(sent_after({{0, 3}, {1, 0}}), Runs{});  // Outside the box.
  renderer.frame_begin();                           // A frame without it frees the texture.
  EXPECT_EQ(sent_after({}), (Runs{{0, 6}}));
}

TEST_P(EachApi, ACustomFinishSeesLitTheGlowAndTheBloomAndTheOverlayFollows) {
  Renderer renderer(device, {.view = {2, 2}, .bloom = {{1, 0.5}}});
  renderer.plain();
  renderer.both().set_fill("#0a1428");
  renderer.both().fill_rect({0, 0, 2, 1});
  renderer.overlay().set_fill("white");
  renderer.overlay().fill_rect({1, 1, 1, 1});
  renderer.bloom(0, 0);
  renderer.glow().set_fill("#000700");
  renderer.glow().fill_rect({1, 0, 1, 1});
  const Program program = renderer.program(shader_file("view.vert"), R"(#version 300 es
    #include "finish.glsl"
    uniform float u_level;
    out vec4 color;
    void main() {
      vec2 at = canvas_point();
      color = vec4(layer_at(u_lit, at).r * u_level, layer_at(u_glow, at).g, with_bloom(vec3(0.0), at).b, 0.0);
    })",
                                           {"u_level"});
  renderer.finish_pass(
      program, [](const Functions& gl, const Program& linked) { gl.Uniform1f(linked.uniforms.at("u_level"), 3); });
  renderer.draw_overlay();
  EXPECT_EQ(renderer.read(Layer::canvas).rgba,
            (Bytes{30, 20, 20, 255, 30, 7, 20, 255, 0, 0, 0, 255, 255, 255, 255, 255}));
}

TEST_P(EachApi, ACustomLightSeesTheSceneTheMapTheGroundAndAPicture) {
  Renderer renderer(device, {{2, 2}});
  const Picture ground(Image{{1, 1}, {30, 0, 0, 255}}), own(Image{{1, 1}, {0, 0, 0, 40}}, Picture::Kind::own);
  renderer.ground().start(ground, ground, ground);
  renderer.ground().sync();
  renderer.color().set_fill("#0a0000");
  renderer.color().fill_rect({0, 0, 2, 1});
  renderer.set_light_map({Image{{1, 1}, {0, 20, 0, 0}}});
  const Program program = renderer.program(shader_file("view.vert"), R"(#version 300 es
    #include "light.glsl"
    uniform sampler2D u_mine;
    out vec4 lit;
    void main() {
      lit = vec4(texelFetch(u_scene, ivec2(gl_FragCoord.xy), 0).r, light_at(pixel()).g,
                 ground_at(u_ground_lift, pixel()).r, texelFetch(u_mine, ivec2(0), 0).a);
    })",
                                           {"u_mine", "u_absent"});
  EXPECT_EQ(program.uniforms.at("u_absent"), -1);
  renderer.light_pass(program, [&](const Functions& gl, const Program& linked) {
    const GLuint name = renderer.own_texture_name(own);
    gl.ActiveTexture(GL_TEXTURE0 + first_free_unit);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.Uniform1i(linked.uniforms.at("u_mine"), first_free_unit);
  });
  EXPECT_EQ(renderer.read(Layer::lit).rgba, (Bytes{10, 20, 30, 40, 10, 20, 0, 40, 0, 20, 0, 40, 0, 20, 0, 40}));
  EXPECT_EQ(renderer.read(Layer::glow).rgba, Bytes(16, 0));
}

TEST_P(EachApi, FailuresReachOnErrorWithTheirCause) {
  std::string told;
  Renderer renderer(device, {{2, 2}}, [&](const std::string& message) { told = message; });
  const auto compile = [&](const char* body) {
    return renderer.program(shader_file("view.vert"), std::string("#version 300 es\nout lowp vec4 c;\n") + body, {});
  };
  EXPECT_THROW(compile("void main() { c = nonsense; }"), Refusal);
  EXPECT_TRUE(contains(told, "fragment shader does not compile") && contains(told, "nonsense")) << told;
  EXPECT_THROW(compile("in lowp vec4 unfed; void main() { c = unfed; }"), Refusal);
  EXPECT_TRUE(contains(told, "do not link") && contains(told, "unfed")) << told;
  EXPECT_THROW(compile("#include \"none.glsl\""), Refusal);
  EXPECT_TRUE(contains(told, "none.glsl")) << told;

  renderer.light_pass(compile("void main() { c = vec4(1); }"),
                      [](const Functions& gl, const Program&) { gl.Enable(0); });
  renderer.frame_end();
  EXPECT_EQ(told, "GL reports an invalid enum");

  Renderer unheard(device, {{2, 2}});
  device->gl().Enable(0);
  EXPECT_THROW(unheard.frame_end(), std::runtime_error);
}

TEST(Gl, RenderersOnOneDeviceAndOnSeveralTakeTurns) {
  const auto shared = std::make_shared<Device>(Api::osmesa);
  Renderer renderers[] = {{shared, {{1, 1}}}, {std::make_shared<Device>(Api::egl), {{1, 1}}}, {shared, {{1, 1}}}};
  std::uint8_t red = 0;
  for (Renderer& renderer : renderers) renderer.color().draw_image(Picture({{1, 1}, {++red, 0, 0, 255}}), 0, 0);
  for (Renderer& renderer : renderers) renderer.plain();
  red = 0;
  for (Renderer& renderer : renderers) EXPECT_EQ(renderer.read(Layer::lit).rgba, (Bytes{++red, 0, 0, 255}));
}

TEST(Gl, TheEnvironmentNamesTheApi) {
  setenv("TYCHO_GL", "egl", 1);
  EXPECT_TRUE(Device().description().starts_with("OpenGL ES"));
  setenv("TYCHO_GL", "osmesa", 1);
  EXPECT_FALSE(Device().description().starts_with("OpenGL ES"));
  setenv("TYCHO_GL", "glx", 1);
  EXPECT_EQ(create({{1, 1}}).why_not_gl, R"(there is no GL: TYCHO_GL is "glx", not osmesa or egl)");
  unsetenv("TYCHO_GL");
}

TEST(Gl, WithoutItCreationSaysSoAndSoftwareServes) {
  EXPECT_EQ(create({{1, 1}}).why_not_gl, "");
  setenv("TYCHO_NOGPU", "1", 1);
  EXPECT_THROW(Device{Api::egl}, Unavailable);
  const Created created = create({{1, 1}});
  unsetenv("TYCHO_NOGPU");
  EXPECT_EQ(created.why_not_gl, "there is no GL: TYCHO_NOGPU is set");
  EXPECT_EQ(created.renderer->read(Layer::canvas).rgba, (Bytes{0, 0, 0, 255}));
}

}  // namespace
}  // namespace tycho::render::gl
