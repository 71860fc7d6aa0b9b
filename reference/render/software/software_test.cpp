#include <gtest/gtest.h>

#include "tycho/common/random.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render::software {
namespace {

#define REQUIRE_AVX2() \
  if (best_instructions() != Instructions::avx2) GTEST_SKIP() << "this CPU has no AVX2"

TEST(Software, ASpritesShortcutGivesTheSameBytesForEveryAlphaOverEveryTone) {
  REQUIRE_AVX2();
  Plane texels({253, 256}), plain({256, 256});
  for (Pixel y = 0; y < 256; ++y) {
    for (Pixel x = 0; x < 253; ++x) texels.row(y)[x] = y << 24 | y << 16 | x << 8;  // Green may overflow.
    for (Pixel x = 0; x < 256; ++x) plain.row(y)[x] = x << 24 | (255 - x) << 16 | y << 8 | ((x + 128) & 255);
  }
  Plane quick = plain;
  const TexelSource source{texels.row(0), 253, {1, 1, 1, 1}};
  blend(plain, {1, 0, 254, 256}, Mode::source_over, source, Instructions::baseline);
  blend(quick, {1, 0, 254, 256}, Mode::source_over, source, Instructions::avx2);
  EXPECT_TRUE(quick.image() == plain.image());
}

std::vector<Image> random_frame(Instructions instructions) {
  Random random(7);
  Image noise{{19, 13}, {}};
  for (int byte = 0; byte < 19 * 13 * 4; ++byte) noise.rgba.push_back(random.below(256));
  const Picture picture(noise);
  Renderer renderer({{61, 47}}, instructions);
  for (int quad = 0; quad < 600; ++quad) {
    Context& context = quad % 3 == 0 ? renderer.glow() : renderer.both();
    context.reset();
    context.translate(random.fraction() * 70 - 9, random.fraction() * 50 - 9);
    if (random.below(3) == 0) context.rotate(random.fraction() * 6);
    if (random.below(3) == 0) context.scale(random.fraction() * 2, 1.3);
    if (random.below(2) == 0) context.set_alpha(random.fraction());
    context.set_smoothing(random.below(2) == 0);
    context.set_mode(static_cast<Mode>(random.below(4)));
    context.set_fill(Color{random.fraction(), random.fraction(), random.fraction(), random.fraction()});
    quad % 4 == 0 ? context.fill_rect({0, 0, 1.0 + random.below(30), 9}) : context.draw_image(picture, 0, 0);
  }
  return {renderer.read(Layer::scene), renderer.read(Layer::glow)};
}

TEST(Software, EachSetOfInstructionsDrawsTheSameBytes) {
  REQUIRE_AVX2();
  EXPECT_TRUE(random_frame(Instructions::avx2) == random_frame(Instructions::baseline));
}

TEST(Software, ACustomLightSeesTheSceneTheMapTheGroundAndAPicture) {
  Renderer renderer({.view = {2, 2}});
  const Picture ground(Image{{1, 1}, {30, 0, 0, 255}}), own(Image{{1, 1}, {0, 0, 0, 40}}, Picture::Kind::own);
  renderer.ground().start(ground, ground, ground);
  renderer.ground().sync();
  renderer.color().set_fill("#0a0000");
  renderer.color().fill_rect({0, 0, 2, 1});
  renderer.set_light_map({Image{{1, 1}, {0, 20, 0, 0}}});
  const Plane& plane = renderer.own_plane(own);
  renderer.light_pass([&](const Fragment& at) {
    return Tones{at.scene.r, at.light.g * 255, load(at.ground.lift.at(at.x, at.y)).r, load(plane.at(0, 0)).a};
  });
  EXPECT_EQ(renderer.read(Layer::lit).rgba,
            (std::vector<std::uint8_t>{10, 20, 30, 40, 10, 20, 0, 40, 0, 20, 0, 40, 0, 20, 0, 40}));
}

TEST(Software, ACustomFinishSeesLitTheGlowAndTheBloomAndTheOverlayFollows) {
  Renderer renderer({.view = {2, 2}, .bloom = {{1, 0.5}}});
  renderer.plain();
  renderer.both().set_fill("#0a1428");
  renderer.both().fill_rect({0, 0, 2, 1});
  renderer.overlay().set_fill("white");
  renderer.overlay().fill_rect({1, 1, 1, 1});
  renderer.bloom(0, 0);
  renderer.glow().set_fill("#000700");
  renderer.glow().fill_rect({1, 0, 1, 1});
  renderer.finish_pass([](const CanvasFragment& at) {
    return Tones{load(at.lit.at(at.x, at.y)).r * 3, load(at.glow.at(at.x, at.y)).g,
                 at.bloom_at({at.x + 0.5, at.y + 0.5}).b};
  });
  renderer.draw_overlay();
  EXPECT_EQ(renderer.read(Layer::canvas).rgba,
            (std::vector<std::uint8_t>{30, 20, 20, 255, 30, 7, 20, 255, 0, 0, 0, 255, 255, 255, 255, 255}));
}

}  // namespace
}  // namespace tycho::render::software
