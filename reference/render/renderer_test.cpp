// What the case files cannot ask for, on each back end. A test of GL fails where there is none.
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tycho/common/refusal.hpp"
#include "tycho/render/gl/renderer.hpp"
#include "tycho/render/limits.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render {
namespace {

using Bytes = std::array<int, 4>;

Bytes pixel(const Image& image, int x, int y) {
  const std::uint8_t* at = image.at(x, y);
  return {at[0], at[1], at[2], at[3]};
}

// White, but for the red of its first and its last texel.
Picture marked(Size size, int mark, Picture::Kind kind = Picture::Kind::ordinary) {
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.w * size.h, 255)};
  image.rgba.front() = image.rgba.end()[-4] = static_cast<std::uint8_t>(mark);
  return Picture(std::move(image), kind);
}

// Its two marks go to rows 0 and 1 of a column.
void draw_marks(Context& context, const Picture& picture, double column) {
  context.draw_image(picture, {0, 0, 1, 1}, {column, 0, 1, 1});
  context.draw_image(picture, {picture.size().w - 1.0, picture.size().h - 1.0, 1, 1}, {column, 1, 1, 1});
}

void expect_marks(const Image& image, int column, int mark) {
  for (const int row : {0, 1})
    EXPECT_EQ(pixel(image, column, row), (Bytes{mark, 255, 255, 255})) << "column " << column;
}

template <typename Call>
void expect_refusal(const char* words, Call call) {
  try {
    call();
    ADD_FAILURE() << "not refused: " << words;
  } catch (const Refusal& refusal) {
    EXPECT_NE(std::string(refusal.what()).find(words), std::string::npos) << refusal.what();
  }
}

class EachBackend : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Renderer> open(const Options& options) {
    if (GetParam() == "software") return std::make_unique<software::Renderer>(options);
    const gl::Api api = GetParam() == "egl" ? gl::Api::egl : gl::Api::osmesa_first;
    return std::make_unique<gl::Renderer>(std::make_shared<gl::Device>(api), options);
  }

  void SetUp() override {
    renderer = open({{40, 30}});
    renderer->frame_begin();
  }

  Context& color() { return renderer->color(); }

  std::unique_ptr<Renderer> renderer;
};

INSTANTIATE_TEST_SUITE_P(Render, EachBackend, testing::Values("software", "gl", "egl"),
                         [](const auto& each) { return each.param; });

TEST_P(EachBackend, TwoThousandSpritesAreOneDrawAndASteadyFrameReadsNothing) {
  std::vector<Picture> sprites;
  for (int kind = 0; kind < 50; ++kind) sprites.push_back(marked({8, 8}, kind));
  RadialGradient glow{{{4, 4}, 0}, {{4, 4}, 4}, Stops().add(0, "white").add(1, "transparent")};
  for (const int pictures_read : {51, 0, 0}) {
    renderer->frame_begin();
    for (int index = 0; index < 2000; ++index) color().draw_image(sprites[index % 50], index % 40, index % 30);
    glow.from.centre.x = glow.to.centre.x += 1;
    color().set_fill(glow);
    color().fill_rect({glow.from.centre.x - 4, 0, 8, 8});
    renderer->plain();
    renderer->frame_end();
    EXPECT_EQ(renderer->stats().quads, 2001);
    EXPECT_EQ(renderer->stats().draws, 1);
    EXPECT_EQ(renderer->stats().uploads, pictures_read + 1);
  }
}

TEST_P(EachBackend, TheAtlasGrowsAndThenOverflowsUnderWaitingQuads) {
  std::vector<Picture> pictures;
  for (int index = 0; index < 8; ++index) {
    pictures.push_back(marked({atlas_side, atlas_side / 2 + 1}, index));
    draw_marks(color(), pictures.back(), index);
    const std::optional<Place> place = renderer->pic(pictures.back());
    EXPECT_EQ(place, index < atlas_max_pages ? std::optional(Place{index, 0, 0}) : std::nullopt);
    pictures.back().pixels()[0] = 99;  // A quad keeps the pixels of its moment, though the rebuild reads these.
  }
  const Image scene = renderer->read(Layer::scene);
  for (int index = 0; index < 8; ++index) expect_marks(scene, index, index);
}

TEST_P(EachBackend, AFullAtlasIsRebuiltFromThePicturesOfTheLast600Frames) {
  const Size page{atlas_side, atlas_side};
  const Picture stale = marked({atlas_side, 1024}, 1), filler = marked({atlas_side, 1024}, 2);
  Picture recent = marked(page, 3);
  renderer->warm(stale);
  renderer->warm(filler);
  for (int index = 0; index < 4; ++index) renderer->warm(marked(page, 0));  // These are gone at once.
  renderer->frame_begin();
  renderer->warm(recent);
  for (int frame = 0; frame < 599; ++frame) renderer->frame_begin();

  recent.paint(marked(page, 4).image());
  const Picture late = marked({8, 8}, 5);
  EXPECT_EQ(renderer->pic(late), (Place{1, 0, 0}));
  EXPECT_EQ(renderer->pic(recent), (Place{0, 0, 0}));
  EXPECT_EQ(renderer->stats().uploads, 2);
  draw_marks(color(), stale, 0);
  draw_marks(color(), recent, 1);
  draw_marks(color(), late, 2);
  const Image scene = renderer->read(Layer::scene);
  EXPECT_EQ(renderer->stats().draws, 1);
  expect_marks(scene, 0, 1);
  expect_marks(scene, 1, 4);
  expect_marks(scene, 2, 5);
}

TEST_P(EachBackend, APictureThatIsDirtyEachFrameKeepsItsPlace) {
  Picture picture = marked({8, 8}, 0);
  const std::optional<Place> place = renderer->pic(picture);
  for (int frame = 1; frame < 4; ++frame) {
    renderer->frame_begin();
    picture.paint(marked({8, 8}, frame).image());
    renderer->dirty(picture);
    draw_marks(color(), picture, 0);
    EXPECT_EQ(renderer->pic(picture), place);
    expect_marks(renderer->read(Layer::scene), 0, frame);
  }
}

TEST_P(EachBackend, ASpriteOnHalfPixelsKeepsEveryRowAndColumn) {
  color().draw_image(marked({3, 3}, 7), 2.5, 4.5);
  const Image scene = renderer->read(Layer::scene);
  EXPECT_EQ(pixel(scene, 2, 4), (Bytes{7, 255, 255, 255}));
  EXPECT_EQ(pixel(scene, 4, 6), (Bytes{7, 255, 255, 255}));
  EXPECT_EQ(pixel(scene, 5, 6), (Bytes{0, 0, 0, 255}));
  EXPECT_EQ(pixel(scene, 4, 7), (Bytes{0, 0, 0, 255}));
}

TEST_P(EachBackend, BloomByItselfMakesTheTablesThatAnUnlitFinishShows) {
  const auto canvas_after = [&](auto make_bloom) {
    renderer = open({.view = {12, 12}, .bloom = {{4, 1}}});
    renderer->glow().set_fill("orange");
    renderer->glow().fill_rect({3, 4, 4, 3});
    make_bloom();
    renderer->frame_end();
    return renderer->read(Layer::canvas);
  };
  const Image by_camera = canvas_after([&] {
    renderer->set_camera({1, -3});
    renderer->plain();
  });
  EXPECT_TRUE(canvas_after([&] { renderer->bloom(-1, 3); }) == by_camera);
  EXPECT_FALSE(canvas_after([&] { renderer->bloom(1, 3); }) == by_camera);
  expect_refusal("bloom's camera", [&] { renderer->bloom(std::nan(""), 0); });
}

TEST_P(EachBackend, TheOverlayByItselfIsScaledByOut) {
  renderer->overlay().set_fill("red");
  renderer->overlay().fill_rect({1, 0, 1, 1});
  expect_refusal("overlay's out", [&] { renderer->draw_overlay(0); });
  renderer->draw_overlay(3);
  const Image canvas = renderer->read(Layer::canvas);
  EXPECT_EQ(pixel(canvas, 2, 2), (Bytes{0, 0, 0, 255}));
  EXPECT_EQ(pixel(canvas, 5, 2), (Bytes{255, 0, 0, 255}));
}

TEST_P(EachBackend, AnOwnTextureIsReadOnceALiveOneEachTimeAndAnOrdinaryPictureHasNone) {
  const Picture own = marked({2, 2}, 1, Picture::Kind::own), live = marked({2, 2}, 2, Picture::Kind::live);
  EXPECT_EQ(&renderer->own_texture(own), &renderer->own_texture(own));
  EXPECT_NE(&renderer->own_texture(live), &renderer->own_texture(live));
  expect_refusal("only an own or a live picture", [&] { renderer->own_texture(marked({2, 2}, 3)); });
  EXPECT_EQ(renderer->stats().uploads, 3);
}

TEST_P(EachBackend, TurnedStripsLeaveNoSeamAndNoOverlap) {
  color().set_mode(Mode::lighter);
  color().set_fill(LinearGradient{{0, 0}, {0, 1}, Stops().add(0, "#444")});
  color().set_transform({1, 1, -1, 1, 0.5, 0.5});  // The strips' edges run through pixel centres.
  color().fill_rect({-100, -100, 200, 200});
  const Image scene = renderer->read(Layer::scene);
  for (int at = 0; at < 40 * 30; ++at) ASSERT_EQ(pixel(scene, at % 40, at / 40)[0], 0x44) << "pixel " << at;
}

TEST_P(EachBackend, AnEdgeInTheViewIsExactThoughTheOthersAreFarOff) {
  color().set_fill("red");
  color().fill_rect({7.25, -1e11, 9e11, 1e11 + 5.75});
  const Image scene = renderer->read(Layer::scene);
  for (int at = 0; at < 40 * 30; ++at) {
    ASSERT_EQ(pixel(scene, at % 40, at / 40)[0], at % 40 >= 7 && at / 40 < 6 ? 255 : 0) << "pixel " << at;
  }
}

TEST_P(EachBackend, QuadsOutliveTheirPictureAndTheirGround) {
  const Picture large = marked({30, 30}, 1), small = marked({2, 2}, 2);
  draw_marks(color(), marked({4, 4}, 9, Picture::Kind::own), 0);
  renderer->ground().start(large, large, large);
  color().draw_image(large, 5, 0);
  renderer->ground().start(small, small, small);
  renderer->ground().sync();
  const Image scene = renderer->read(Layer::scene);
  expect_marks(scene, 0, 9);
  EXPECT_EQ(pixel(scene, 34, 29), (Bytes{2, 255, 255, 255}));
}

TEST_P(EachBackend, SizesPastTheLimitsAreRefusedAndChangeNothing) {
  expect_refusal("the view is 8193 x 1", [&] { renderer->resize({max_view_side + 1, 1}); });
  expect_refusal("the view is 4097 x 4096", [&] { renderer->resize({4097, 4096}); });
  expect_refusal("the canvas is 1 x 0", [&] { open({{1, 1}, Size{1, 0}}); });
  expect_refusal("bloom passes is 65", [&] { renderer->resize({8, 8}, std::vector<BloomPass>(65)); });
  expect_refusal("bloom cells", [&] { renderer->resize({4096, 4096}, std::vector<BloomPass>(5)); });
  expect_refusal("a picture is 16385 x 1", [&] { marked({max_picture_side + 1, 1}, 0); });
  expect_refusal("has 3 bytes, not 4", [&] { color().draw_pixels({{1, 1}, {1, 2, 3}}, {0, 0, 1, 1}, {0, 0, 1, 1}); });
  expect_refusal("wet strips is 257", [&] { renderer->blur({.wets = std::vector<Wet>(max_wets + 1)}); });
  expect_refusal("bands is 257", [&] { renderer->stepped({{marked({1, 1}, 0).image()}, max_bands + 1}); });
  expect_refusal("corner's x", [&] { color().fill_rect({0, 0, 2e12, 1}); });
  expect_refusal("corner's x", [&] { color().clip_rect({0, 0, 1, std::nan("")}); });

  color().set_fill(RadialGradient{{}, {{}, 9}, Stops().add(0, "red")});
  expect_refusal("radial gradient's picture is 5000 x 5000", [&] { color().fill_rect({0, 0, 5000, 5000}); });
  color().set_fill(LinearGradient{{0, 0}, {0, 1}, Stops().add(0, "red")});
  expect_refusal("strips is 65537, past the limit of 65536", [&] { color().fill_rect({0, 0, 1, 65536.5}); });
  EXPECT_EQ(renderer->read(Layer::scene).size, (Size{40, 30}));
  EXPECT_EQ(renderer->stats().quads + renderer->stats().uploads, 0);

  color().fill_rect({0, 0, 1, max_gradient_strips});
  draw_marks(color(), marked({max_picture_side, 1}, 3), 1);
  expect_marks(renderer->read(Layer::scene), 1, 3);
  EXPECT_EQ(renderer->stats().quads, max_gradient_strips + 2);
}

TEST(Limits, WhatAFramePilesUpIsBounded) {
  software::Renderer renderer({.view = {4, 4}});
  Context& context = renderer.color();
  context.set_fill(LinearGradient{{0, 0}, {0, 1}, Stops().add(0, "red")});
  for (int fill = 0; fill < 16; ++fill) context.fill_rect({0, 0, 1, max_gradient_strips});
  expect_refusal("waiting quads is 1048577", [&] { context.clear_rect({0, 0, 1, 1}); });

  renderer.frame_begin();
  const Picture live = marked({1, 1}, 0, Picture::Kind::live);
  for (int draw = 0; draw < max_passing_texels / 256; ++draw) context.draw_image(live, 0, 0);
  expect_refusal("texels read for this frame alone", [&] { context.draw_image(live, 0, 0); });

  renderer.frame_begin();
  context.draw_image(live, 0, 0);
  for (std::size_t depth = 0; depth < max_saves; ++depth) context.save();
  expect_refusal("saves is 65537", [&] { context.save(); });
  context.rotate(1);
  for (std::size_t depth = 0; depth < max_oblique_clips; ++depth) context.clip_rect({0, 0, 9, 9});
  expect_refusal("oblique clips is 65", [&] { context.clip_rect({0, 0, 9, 9}); });
}

TEST(Shelves, PlacesNeverOverlap) {
  Shelves shelves;
  std::vector<std::pair<int, IntBox>> taken;
  for (int index = 0; index < 1500; ++index) {
    const Size size{1 + index * 37 % 300, 1 + index * 91 % 290};
    const std::optional<Place> place = shelves.take(size);
    if (!place) continue;
    const IntBox box{place->x, place->y, place->x + size.w, place->y + size.h};
    ASSERT_LE(std::max(box.x1, box.y1), atlas_side);
    for (const auto& [page, other] : taken) ASSERT_TRUE(page != place->page || intersect(box, other).empty());
    taken.emplace_back(place->page, box);
  }
  EXPECT_GT(taken.size(), 800U);
  EXPECT_LT(taken.size(), 1500U);
}

}  // namespace
}  // namespace tycho::render
