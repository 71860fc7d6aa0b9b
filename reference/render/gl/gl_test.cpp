#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <iostream>
#include <numbers>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/render/create.hpp"
#include "tycho/render/gl/detail/platform.hpp"
#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/software/renderer.hpp"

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

// Mesa 25.1 removed OSMesa, so its tests are skipped where it is missing. EGL must be there.
class EachApi : public testing::TestWithParam<Api> {
 protected:
  void SetUp() override {
    try {
      device = std::make_shared<Device>(GetParam());
    } catch (const Unavailable& cause) {
      if (GetParam() != Api::osmesa) throw;
      GTEST_SKIP() << cause.what();
    }
  }

  std::shared_ptr<Device> device;
};

INSTANTIATE_TEST_SUITE_P(Gl, EachApi, testing::Values(Api::osmesa, Api::egl, Api::egl_desktop), [](const auto& each) {
  return each.param == Api::osmesa ? "osmesa" : each.param == Api::egl ? "egl" : "egl_desktop";
});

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
  const auto shared = std::make_shared<Device>(Api::osmesa_first);
  Renderer renderers[] = {{shared, {{1, 1}}}, {std::make_shared<Device>(Api::egl), {{1, 1}}}, {shared, {{1, 1}}}};
  std::uint8_t red = 0;
  for (Renderer& renderer : renderers) renderer.color().draw_image(Picture({{1, 1}, {++red, 0, 0, 255}}), 0, 0);
  for (Renderer& renderer : renderers) renderer.plain();
  red = 0;
  for (Renderer& renderer : renderers) EXPECT_EQ(renderer.read(Layer::lit).rgba, (Bytes{++red, 0, 0, 255}));
}

// A driver that has only a name. An empty name is one that does not open.
Opener driver(const std::string& name) {
  struct Named final : Platform {
    explicit Named(std::string given) : name(std::move(given)) {}
    void make_current() override { is_current = true; }
    void release() override { is_current = false; }
    void* function(const char*) override { return nullptr; }
    std::string renderer() override { return name + (is_current ? "" : ", released"); }
    std::string name;
    bool is_current = false;
  };
  return [name]() -> std::unique_ptr<Platform> {
    if (name.empty()) throw Unavailable("it is missing");
    return std::make_unique<Named>(name);
  };
}

TEST(Gl, ARealGpuIsPreferredToEveryDriverOnTheCpu) {
  std::vector<Opener> drivers{driver(""), driver("llvmpipe (LLVM 15.0.6, 256 bits)"), driver("softpipe"),
                              driver("ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))")};
  EXPECT_EQ(choose(drivers, Prefer::gpu)->renderer(), "llvmpipe (LLVM 15.0.6, 256 bits), released");
  drivers.insert(drivers.end(), {driver("AMD Radeon (navi23, LLVM 15.0.6)"), driver("NVIDIA")});
  EXPECT_EQ(choose(drivers, Prefer::gpu)->renderer(), "AMD Radeon (navi23, LLVM 15.0.6), released");
  EXPECT_EQ(choose(drivers, Prefer::first)->renderer(), "llvmpipe (LLVM 15.0.6, 256 bits), released");
  EXPECT_THROW(choose({driver(""), driver("")}, Prefer::gpu), Unavailable);
}

// Mesa's EGL takes any name from the environment, once a process, and its OSMesa does not.
TEST(Gl, ADeviceTakesADriverThatPassesForAGpu) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // It runs in a new process.
  const auto print_driver = [] {
    setenv("force_gl_renderer", "Pretend GPU", 1);
    std::cerr << Device().description() << '\n';
    std::_Exit(0);
  };
  EXPECT_EXIT(print_driver(), testing::ExitedWithCode(0), "OpenGL ES .* on ");
}

// The scene on GL, and then in software.
std::pair<Image, Image> drawn_by_both(const std::shared_ptr<Device>& device, Size view,
                                      const std::function<void(render::Renderer&)>& draw) {
  const auto drawn_by = [&](render::Renderer&& renderer) {
    renderer.frame_begin();
    draw(renderer);
    return renderer.read(Layer::lit);
  };
  return {drawn_by(Renderer(device, {view})), drawn_by(software::Renderer({view}))};
}

// Each texel is unlike its neighbours.
Image numbered(Size size) {
  Image image{size, {}};
  for (int texel = 0; texel < size.w * size.h; ++texel) {
    for (const int tone : {texel % 251, texel * 7 % 256, 9, 255}) image.rgba.push_back(static_cast<std::uint8_t>(tone));
  }
  return image;
}

// [render.lockstep.edge] [render.lockstep.texel] No rasteriser's grid is as fine as the last of these offsets.
TEST(Gl, EdgesAndTexelsAreDecidedMoreFinelyThanARasteriserSnaps) {
  const auto device = std::make_shared<Device>(Api::osmesa_first);
  const Picture picture(numbered({12, 12}));
  for (const double offset : {0.0, 1.0 / 64, -1.0 / 64, 1.0 / 1024, -1.0 / 1024}) {
    for (const Transform& shape : {Transform{}, {0, 1, -1, 0, 24, 0}, {1, 0, 1, 1}, {1, 0.5, 0, -1, 0, 16}}) {
      const auto [on_gl, in_software] = drawn_by_both(device, {32, 32}, [&](render::Renderer& renderer) {
        renderer.color().set_transform(Transform{.e = offset, .f = offset} * shape);
        renderer.color().draw_image(picture, {2.5, 3.5, 6, 6});
        renderer.color().clip_rect({9.5, 9.5, 4, 4});
        renderer.color().draw_image(picture, 8, 8);
        renderer.plain();
      });
      EXPECT_EQ(on_gl.rgba, in_software.rgba) << "offset " << offset << ", b " << shape.b << ", c " << shape.c;
    }
  }
}

// [render.quad.cover] At an eighth of a turn, whole diagonals of centres lie on the edges, to within a rounding error.
TEST(Gl, TurnedTilesCoverEachPixelOnce) {
  Renderer renderer(std::make_shared<Device>(Api::osmesa_first), {{48, 48}});
  for (const double turn : {0.125, 0.375, 0.625, 0.1, 1e-9}) {
    renderer.frame_begin();
    Context& glow = renderer.glow();
    glow.translate(24.5, 24.5);
    glow.rotate(turn * 2 * std::numbers::pi);
    glow.set_mode("lighter");
    glow.set_fill("#ffffff01");
    for (int row = -36; row < 36; row += 3) {
      for (int x = -40 - row % 2; x < 40; x += 5) glow.fill_rect({1.0 * x, 1.0 * row, 5, 3});
    }
    EXPECT_EQ(renderer.read(Layer::glow).rgba, Bytes(std::size_t{4} * 48 * 48, 1)) << turn;
  }
}

// [render.lockstep.limits]
TEST(Gl, PicturesGroundsAndLightsMayBeLongerThanTheDriversTextures) {
  const auto device = std::make_shared<Device>(Api::osmesa_first);
  device->limit_texture_side(12);
  for (const Size size : {Size{21, 5}, Size{5, 21}}) {
    const Picture own(numbered(size), Picture::Kind::own), ground(numbered(size));
    const Point far{size.w > size.h ? -9.0 : 0, size.w > size.h ? 0 : -9.0};
    const auto expect_alike = [&](const char* what, const std::function<void(render::Renderer&)>& draw) {
      const auto [on_gl, in_software] = drawn_by_both(device, {12, 12}, draw);
      EXPECT_EQ(on_gl.rgba, in_software.rgba) << what << ", " << size.w << " wide";
    };
    expect_alike("a picture", [&](render::Renderer& renderer) {
      renderer.plain();
      renderer.color().draw_image(own, far.x, far.y);
    });
    expect_alike("a light", [&](render::Renderer& renderer) { renderer.smooth({{numbered(size), 1, far}, 1}); });
    expect_alike("a shifted ground", [&](render::Renderer& renderer) {
      renderer.ground().start(ground, ground, ground);
      renderer.ground().sync();
      EXPECT_TRUE(renderer.ground().shift(1, 1));
      renderer.plain();
      renderer.color().draw_image(ground, {0, 0, size.w - 1.0, size.h - 1.0},
                                  {far.x, far.y, size.w - 1.0, size.h - 1.0});
    });
    EXPECT_THROW(Renderer(device, {{1, 1}}).own_texture_name(own), Refusal);
  }
}

TEST(Gl, TheEnvironmentNamesTheApi) {
  setenv("TYCHO_GL", "egl", 1);
  EXPECT_TRUE(Device().description().starts_with("OpenGL ES"));
  setenv("TYCHO_GL", "egl-desktop", 1);
  EXPECT_FALSE(Device().description().starts_with("OpenGL ES"));
  setenv("TYCHO_GL", "glx", 1);
  EXPECT_EQ(create({{1, 1}}).why_not_gl, R"(there is no GL: TYCHO_GL is "glx", not osmesa, egl or egl-desktop)");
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
