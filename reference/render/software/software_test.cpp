#include <gtest/gtest.h>

#include "tycho/render/software/renderer.hpp"

namespace tycho::render::software {
namespace {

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
