#include "tycho/render/gl/renderer.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/render/gl/detail/finish.hpp"
#include "tycho/render/gl/detail/quads.hpp"
#include "tycho/render/gl/detail/textures.hpp"

namespace tycho::render::gl {
namespace {

// All that has the view's size.
struct View {
  View(Device& device, Size size, const std::vector<BloomPass>& passes)
      : scene(device, size),
        glow(device, size),
        lit(device, size),
        bloom(device, size, passes),
        blurrer(device, size) {}
  Surface scene, glow, lit;
  GridBloom bloom;
  Blurrer blurrer;
};

class GlBackend final : public Backend {
 public:
  GlBackend(std::shared_ptr<Device> device, OnError on_error)
      : device_(std::move(device)), on_error_(std::move(on_error)), textures_(*device_), surroundings_(*device_) {}

  void resize_view(Size view, const std::vector<BloomPass>& bloom) override {
    view_ = std::make_unique<View>(*device_, view, bloom);
    view_->lit.clear(1);
    clear_scene_and_glow();
  }

  void resize_canvas(Size canvas) override {
    canvas_ = Surface(*device_, canvas);
    canvas_->clear(1);
  }

  void clear_scene_and_glow() override {
    view_->scene.clear(1);
    view_->glow.clear(0);
  }

  Image read(Layer layer) override {
    Image image = surface(layer).read();
    report_errors();
    return image;
  }

  std::unique_ptr<Texture> read_picture(const Image& straight, IntBox box, std::optional<Place> place) override {
    return textures_.upload(premultiplied(straight, box), place);
  }

  std::unique_ptr<Texture> read_radial(const RadialPicture& radial, std::optional<Place> place) override {
    return textures_.upload(rasterise(radial), place);
  }

  void rewrite_rows(Texture& texture, const Image& straight, IntBox box, int top) override {
    const Image rows = premultiplied(straight, box);
    static_cast<PlacedTexture&>(texture).surface->upload(rows, whole(rows.size), {0, top});
  }

  void restart_atlas() override { textures_.restart_atlas(); }
  void start_ground(Size size) override { surroundings_.start_ground(*device_, size); }

  void copy_ground(const Image& color, const Image& glow, const Image& lift, IntBox box) override {
    surroundings_.ground_color.upload(color, box, {box.x0, box.y0});
    surroundings_.ground_glow.upload(glow, box, {box.x0, box.y0});
    surroundings_.ground_lift.upload(lift, box, {box.x0, box.y0});
  }

  // A texture cannot be copied onto itself, so what stays goes by way of another.
  void shift_ground(Offset shift) override {
    const Size size = surroundings_.ground_color.size();
    const IntBox staying = intersect(whole(size), {shift.x, shift.y, size.w + shift.x, size.h + shift.y});
    const Surface aside = Surface::for_picture(*device_, {staying.w(), staying.h()});
    for (const Surface* plane : {&surroundings_.ground_color, &surroundings_.ground_glow, &surroundings_.ground_lift}) {
      aside.copy(*plane, staying, {});
      plane->copy(aside, whole(aside.size()), {staying.x0 - shift.x, staying.y0 - shift.y});
    }
  }

  void draw(const Queue& queue, const Drain& drain) override {
    draw_quads(*device_, queue, drain, surface(drain.color), view_->glow, surroundings_);
  }

  void set_light_map(const LightMap& map) override {
    if (surroundings_.light_cells.size() != map.cells.size)
      surroundings_.light_cells = Surface::for_picture(*device_, map.cells.size);
    surroundings_.light_cells.upload(map.cells, whole(map.cells.size), {});
    surroundings_.light_origin = map.origin;
    surroundings_.light_cell = map.cell;
  }

  void light_plain() override { light(device_->embedded_program("view.vert", "plain.frag"), {}).draw_to(view_->lit); }

  void light_smooth(double add) override {
    light(device_->embedded_program("view.vert", "smooth.frag"), {}).set("u_add", {add}).draw_to(view_->lit);
  }

  void make_bloom(Point camera) override { view_->bloom.make_tables(view_->glow, camera); }

  void finish_with_bloom() override {
    finish(device_->embedded_program("view.vert", "bloom_finish.frag")).draw_to(*canvas_);
    report_errors();
  }

  void finish_with_blur(const Blur& blur) override {
    view_->blurrer.finish(view_->lit, view_->glow, blur, *canvas_);
    report_errors();
  }

  // A pass with all that light.glsl declares.
  Pass light(GLuint program, Offset camera) {
    Pass pass(*device_, program);
    surroundings_.give(pass.sample("u_scene", view_->scene), view_->scene.size(), camera);
    return pass;
  }

  // A pass with all that finish.glsl declares.
  Pass finish(GLuint program) {
    Pass pass(*device_, program);
    pass.sample("u_lit", view_->lit).sample("u_glow", view_->glow).set("u_canvas_rows", canvas_->size().h);
    view_->bloom.give(pass);
    return pass;
  }

  const Surface& surface(Layer layer) const {
    if (layer == Layer::canvas) return *canvas_;
    return layer == Layer::scene ? view_->scene : layer == Layer::glow ? view_->glow : view_->lit;
  }

  Device& device() { return *device_; }
  const OnError& on_error() const { return on_error_; }

  void report_errors() {
    const GLenum error = device_->gl().GetError();
    if (error == GL_NO_ERROR) return;
    const std::string message = error == GL_OUT_OF_MEMORY       ? "GL is out of memory"
                                : error == GL_INVALID_OPERATION ? "GL reports an invalid operation"
                                : error == GL_INVALID_VALUE     ? "GL reports an invalid value"
                                : error == GL_INVALID_ENUM      ? "GL reports an invalid enum"
                                                                : "GL reports error " + std::to_string(error);
    if (!on_error_) throw std::runtime_error(message);
    on_error_(message);
  }

 private:
  std::shared_ptr<Device> device_;
  OnError on_error_;
  Textures textures_;
  Surroundings surroundings_;
  std::unique_ptr<View> view_;
  std::optional<Surface> canvas_;
};

GlBackend& as_gl(Backend& backend) { return static_cast<GlBackend&>(backend); }

}  // namespace

Renderer::Renderer(std::shared_ptr<Device> device, Options options, OnError on_error)
    : render::Renderer(std::make_unique<GlBackend>(std::move(device), std::move(on_error)), std::move(options)) {}

Program Renderer::program(std::string_view vertex, std::string_view fragment,
                          const std::vector<std::string>& uniforms) {
  GlBackend& own = as_gl(backend());
  try {
    Program program{own.device().program(vertex, fragment), {}};
    for (const std::string& uniform : uniforms) {
      program.uniforms[uniform] = own.device().gl().GetUniformLocation(program.name, uniform.c_str());
    }
    return program;
  } catch (const Refusal& failure) {
    if (own.on_error()) own.on_error()(failure.what());
    throw;
  }
}

void Renderer::light_pass(const Program& program,
                          const std::function<void(const Functions&, const Program&)>& set_uniforms) {
  GlBackend& own = as_gl(backend());
  light([&] {
    Pass pass = own.light(program.name, camera());
    own.device().gl().ActiveTexture(GL_TEXTURE0 + first_free_unit);
    if (set_uniforms) set_uniforms(own.device().gl(), program);
    pass.draw_to(own.surface(Layer::lit));
  });
}

void Renderer::finish_pass(const Program& program,
                           const std::function<void(const Functions&, const Program&)>& set_uniforms) {
  GlBackend& own = as_gl(backend());
  const Functions& gl = own.device().gl();
  drain_for_finish();
  Pass pass = own.finish(program.name);
  gl.ActiveTexture(GL_TEXTURE0 + first_free_unit);
  if (set_uniforms) set_uniforms(gl, program);
  own.surface(Layer::canvas).target();
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);  // [render.overlay.opaque]
  pass.cover();
  own.report_errors();
}

GLuint Renderer::own_texture_name(const Picture& picture) {
  const Surface& surface = *static_cast<const PlacedTexture&>(own_texture(picture)).surface;
  if (surface.is_folded()) throw Refusal("the picture is longer than a texture of this GL driver may be");
  return surface.name();
}

}  // namespace tycho::render::gl
