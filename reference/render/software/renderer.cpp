#include "tycho/render/software/renderer.hpp"

#include <algorithm>
#include <utility>

namespace tycho::render::software {
namespace {

// Each texture is a plane of its own, on the atlas or not: that is what a CPU's cache likes best.
class SoftwareBackend final : public Backend {
 public:
  explicit SoftwareBackend(FastPaths fast_paths) : fast_paths_(fast_paths) {}

  void resize_view(Size view, const std::vector<BloomPass>& bloom) override {
    scene_ = lit_ = Plane(view, opaque_black);
    glow_ = Plane(view);
    bloom_ = bloom;
    tables_.clear();
  }

  void resize_canvas(Size canvas) override { canvas_ = Plane(canvas, opaque_black); }

  void clear_scene_and_glow() override {
    scene_.fill(opaque_black);
    glow_.fill(0);
  }

  Image read(Layer layer) override { return plane(layer).image(); }

  std::unique_ptr<Texture> read_picture(const Image& straight, IntBox box, std::optional<Place>) override {
    return std::make_unique<Plane>(premultiplied(straight, box));
  }

  std::unique_ptr<Texture> read_radial(const RadialPicture& radial, std::optional<Place>) override {
    return std::make_unique<Plane>(rasterise(radial));
  }

  void rewrite_rows(Texture& texture, const Image& straight, IntBox box, int top) override {
    const Plane rows = premultiplied(straight, box);
    std::copy(rows.row(0), rows.row(box.h()), static_cast<Plane&>(texture).row(top));
  }

  void restart_atlas() override {}

  void start_ground(Size size) override { ground_ = {Plane(size), Plane(size), Plane(size)}; }

  void copy_ground(const Image& color, const Image& glow, const Image& lift, IntBox box) override {
    ground_.color.copy(color, box);
    ground_.glow.copy(glow, box);
    ground_.lift.copy(lift, box);
  }

  void shift_ground(Offset shift) override {
    for (Plane* plane : {&ground_.color, &ground_.glow, &ground_.lift}) plane->shift(shift);
  }

  void draw(const Queue& queue, const Drain& drain) override {
    software::draw(queue, {plane(drain.color), glow_, ground_, light_, drain}, fast_paths_);
  }

  void set_light_map(const LightMap& map) override {
    light_ = {Plane(map.cells.size), map.cell, map.origin};
    light_.cells.copy(map.cells, whole(map.cells.size));
  }

  // [render.light.plain]
  void light_plain() override {
    const auto [w, h] = scene_.size();
    std::transform(scene_.row(0), scene_.row(h - 1) + w, lit_.row(0), [](Pixel pixel) { return pixel | opaque_black; });
  }

  // [render.light.smooth]
  void light_smooth(double add) override {
    const auto added = static_cast<float>(add * 255);
    light_each([added](const Fragment& fragment) {
      Tones lit = (fragment.scene + Tones{added, added, added}) * fragment.light;
      lit.a = 255;
      return lit;
    });
  }

  template <typename Shade>
  void light_each(const Shade& shade) {
    const auto [w, h] = scene_.size();
    RowSampler sampler(light_.cells, w, [&](int x) { return light_.u(x); });
    std::vector<Tones> samples;
    for (int y = 0; y < h; ++y) {
      samples.assign(w, {});
      sampler.add(light_.v(y), 1, samples);
      const Pixel* scene = scene_.row(y);
      Pixel* lit = lit_.row(y);
      for (int x = 0; x < w; ++x) lit[x] = store(shade({x, y, load(scene[x]), LightGrid::factor(samples[x]), ground_}));
    }
  }

  void make_bloom(Point camera) override {
    tables_.clear();
    for (const BloomPass& pass : bloom_) tables_.push_back(make_bloom_table(glow_, pass, camera));
  }

  void finish_with_bloom() override { software::finish_with_bloom(lit_, tables_, canvas_); }
  void finish_with_blur(const Blur& blur) override { software::finish_with_blur(lit_, glow_, blur, canvas_); }

  void finish_each(const std::function<Tones(const CanvasFragment&)>& shade) {
    for (int y = 0; y < canvas_.size().h; ++y) {
      for (int x = 0; x < canvas_.size().w; ++x)
        canvas_.row(y)[x] = store(shade({x, y, lit_, glow_, tables_})) | opaque_black;
    }
  }

 private:
  Plane& plane(Layer layer) {
    return layer == Layer::scene ? scene_ : layer == Layer::glow ? glow_ : layer == Layer::lit ? lit_ : canvas_;
  }

  FastPaths fast_paths_;
  Plane scene_, glow_, lit_, canvas_;
  GroundPlanes ground_;
  LightGrid light_;
  std::vector<BloomPass> bloom_;
  std::vector<BloomTable> tables_;
};

}  // namespace

Tones CanvasFragment::bloom_at(Point point) const {
  Tones sum;
  for (const auto& [pass, corner, means] : tables) {
    const Tones mean = bilinear(means, (point.x - corner.x) / pass.cell, (point.y - corner.y) / pass.cell);
    sum = sum + mean * static_cast<float>(pass.strength);
  }
  return sum;
}

Renderer::Renderer(Options options, FastPaths fast_paths)
    : render::Renderer(std::make_unique<SoftwareBackend>(fast_paths), std::move(options)) {}

void Renderer::light_pass(const std::function<Tones(const Fragment&)>& shade) {
  light([&] { static_cast<SoftwareBackend&>(backend()).light_each(shade); });
}

void Renderer::finish_pass(const std::function<Tones(const CanvasFragment&)>& shade) {
  drain_for_finish();
  static_cast<SoftwareBackend&>(backend()).finish_each(shade);
}

}  // namespace tycho::render::software
