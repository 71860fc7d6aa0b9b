// Holds each fast path to the plain one, byte for byte.
#include <gtest/gtest.h>

#include <initializer_list>
#include <numbers>

#include "tycho/common/random.hpp"
#include "tycho/render/software/detail/mapping.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render::software {
namespace {

class FastPath : public testing::TestWithParam<FastPaths> {
  void SetUp() override {
    if (GetParam() > best_fast_paths()) GTEST_SKIP() << "this build or this processor has no AVX2";
  }
};

INSTANTIATE_TEST_SUITE_P(Software, FastPath, testing::Values(FastPaths::portable, FastPaths::avx2),
                         [](const auto& each) { return each.param == FastPaths::portable ? "Portable" : "Avx2"; });

template <typename Color>
Image image_of(Size size, Color color) {
  Image image{size, {}};
  for (int y = 0; y < size.h; ++y) {
    for (int x = 0; x < size.w; ++x) {
      for (const int tone : color(x, y)) image.rgba.push_back(static_cast<std::uint8_t>(tone));
    }
  }
  return image;
}

// The ground's pictures are not premultiplied, so they can hold a tone above its alpha, whose sum overflows.
TEST_P(FastPath, GivesThePlainBytesForEveryAlphaOverEveryTone) {
  const Picture under(image_of({256, 256}, [](int x, int y) { return std::array{x + 128, y, 255 - x, x}; }));
  const Picture over(image_of({256, 256}, [](int x, int y) { return std::array{0, x, y, y}; }));
  const auto glow_with = [&](FastPaths fast_paths) {
    Renderer renderer({{256, 256}}, fast_paths);
    renderer.ground().start(under, over, under);
    renderer.ground().sync();
    renderer.glow().draw_image(under, 0, 0);
    renderer.glow().draw_image(over, 0, 0);
    return renderer.read(Layer::glow);
  };
  EXPECT_TRUE(glow_with(GetParam()) == glow_with(FastPaths::none));
}

// A few random quads. Their edges and samples often lie on a tie, or just beside one.
class RandomFrame {
 public:
  explicit RandomFrame(int seed) : random_(seed) {}

  std::vector<Image> draw(Renderer& renderer, const std::vector<Picture>& pictures) {
    renderer.frame_begin();
    renderer.set_camera({random_.between(-10, 10), random_.between(-10, 10)});
    renderer.both().draw_image(pictures[0], {0, 0, 37, 23});
    for (int quad = 0; quad < 4; ++quad) {
      renderer.set_feet(one_of({feet_none, feet_none, feet_flat, 1.0 * random_.below(40)}));
      Context& context = *one_of({&renderer.color(), &renderer.glow(), &renderer.both(), &renderer.overlay()});
      set_state(context);
      draw_quad(context, pictures[random_.below(pictures.size())]);
    }
    renderer.draw_overlay(one_of({1.0, 1.5, 2.0}));
    return {renderer.read(Layer::scene), renderer.read(Layer::glow), renderer.read(Layer::canvas)};
  }

 private:
  template <typename Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[random_.below(values.size())];
  }

  bool one_in(int count) { return random_.below(count) == 0; }

  double place(int limit) {
    const double whole = random_.below(limit);
    return whole + one_of({0.0, 0.0, 0.5, 0.5 + 1e-12, 0.5 - 1e-12, 0.5 + border_bias, random_.fraction()});
  }

  void set_state(Context& context) {
    context.reset();
    if (one_in(8)) context.rotate(random_.fraction() - 0.5);
    if (one_in(4)) context.clip_rect({place(10), place(10), place(30), place(20)});
    context.set_transform({1, 0, 0, 1, place(40) - 8, place(24) - 6});
    if (one_in(5)) context.rotate(one_of({std::numbers::pi / 2, std::numbers::pi, 1e-13, random_.fraction() * 7}));
    if (one_in(3)) {
      const Point by{one_of({-1.0, 2.0, 0.5, 1 + 1e-11, 1 + 1e-8, 0.1 + random_.fraction() * 3}),
                     one_of({1.0, -1.0, 3.0})};
      one_in(2) ? context.scale(by.x, by.y) : context.scale(by.y, by.x);
    }
    if (one_in(2)) context.set_mode(one_of({Mode::lighter, Mode::destination_out, Mode::multiply}));
    if (one_in(4)) context.set_alpha(random_.fraction());
    if (one_in(4)) context.set_tint(Rgb{one_of({1.0, 0.3}), one_of({1.0, 0.6}), one_of({1.0, 0.9})});
    context.set_smoothing(one_in(8));
    context.set_light_map(one_in(8));
    context.set_fill(Color{random_.fraction(), random_.fraction(), random_.fraction(), random_.fraction()});
  }

  void draw_quad(Context& context, const Picture& picture) {
    const Rect part{place(6), place(6), place(30), place(16)};
    if (one_in(4)) {
      context.fill_rect(part);
    } else if (one_in(2)) {
      context.draw_image(picture, part, {0, 0, part.w, part.h});
    } else {
      context.draw_image(picture, 0, 0);
    }
  }

  Random random_;
};

TEST_P(FastPath, GivesThePlainBytesForRandomQuads) {
  Random random(7);
  const auto tone = [&] { return random.below(256); };
  const auto noise = [&](Size size) {
    return image_of(size, [&](int, int) { return std::array{tone(), tone(), tone(), tone()}; });
  };
  const std::vector pictures{Picture(noise({19, 13})), Picture(noise({16, 16})), Picture(noise({30, 20}))};
  // Few pixels are lifted, so that one alone often decides whether a quad is hidden anywhere.
  const Picture lift(image_of({30, 20}, [&](int, int) { return std::array{tone() < 6 ? tone() % 16 : 0, 9, 9, 9}; }));
  const Picture glow(noise({30, 20}));
  const LightMap light{noise({5, 4}), 8};

  Renderer plain({.view = {37, 23}, .occlude = true}, FastPaths::none),
      fast({.view = {37, 23}, .occlude = true}, GetParam());
  for (Renderer* renderer : {&plain, &fast}) {
    renderer->ground().start(pictures[2], glow, lift);
    renderer->ground().sync();
    renderer->set_light_map(light);
  }
  for (int seed = 0; seed < 2000; ++seed) {
    ASSERT_TRUE(RandomFrame(seed).draw(fast, pictures) == RandomFrame(seed).draw(plain, pictures)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace tycho::render::software
