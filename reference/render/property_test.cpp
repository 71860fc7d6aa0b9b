// What the wire cannot show: places on the atlas, colors finer than a tone, and a light of the caller's own.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "tycho/render/color.hpp"
#include "tycho/render/detail/atlas.hpp"
#include "tycho/render/software/renderer.hpp"

namespace tycho::render {
namespace {

// Both ends included, whatever the size of the run.
int between(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

RC_GTEST_PROP(Shelves, PlacesLieOnAPageAndNeverOverlap, ()) {  // [render.lockstep.shelves]
  Shelves shelves;
  std::vector<std::pair<Place, Size>> taken;
  const auto side = [] { return *rc::gen::element(1, 64, 512, 1024, 2048) / between(1, 2) | between(0, 1); };
  for (int count = between(1, 60); count > 0; --count) {
    const Size size{std::clamp(side(), 1, atlas_side), std::clamp(side(), 1, atlas_side)};
    const std::optional<Place> place = shelves.take(size);
    // Each picture opens at most one page.
    RC_ASSERT(place.has_value() || std::ssize(taken) >= atlas_max_pages);
    if (!place) continue;
    RC_ASSERT(place->page < atlas_max_pages);
    RC_ASSERT(place->x + size.w <= atlas_side);
    RC_ASSERT(place->y + size.h <= atlas_side);
    for (const auto& [other, its] : taken) {
      const bool apart = other.page != place->page || other.x + its.w <= place->x || place->x + size.w <= other.x ||
                         other.y + its.h <= place->y || place->y + size.h <= other.y;
      RC_ASSERT(apart);
    }
    taken.emplace_back(*place, size);
  }
}

// Goes from a color to its hue, where the parser goes the other way.
RC_GTEST_PROP(Color, HslAndHwbOfAnyColorGiveItBack, ()) {  // [render.color.hsl] [render.color.hwb] [render.color.hue]
  const std::array rgb{between(1, 999) / 1000.0, between(1, 999) / 1000.0, between(1, 999) / 1000.0};
  const auto [least, most] = std::ranges::minmax(rgb);
  const auto top = std::ranges::max_element(rgb) - rgb.begin();
  const double chroma = most - least, lightness = (most + least) / 2;
  const double sixths = chroma == 0 ? 0 : 2.0 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
  const auto [unit, circle] = *rc::gen::element(
      std::pair<std::string, double>{"", 360}, std::pair<std::string, double>{"grad", 400},
      std::pair<std::string, double>{"turn", 1}, std::pair<std::string, double>{"rad", 2 * std::acos(-1)});
  const std::string hue = std::to_string((sixths / 6 + between(-3, 3)) * circle) + unit;
  const auto percent = [](double share) { return " " + std::to_string(100 * share) + "%"; };

  for (const std::string& css :
       {"hsl(" + hue + percent(chroma / (1 - std::abs(2 * lightness - 1))) + percent(lightness) + ")",
        "hwb(" + hue + percent(least) + percent(1 - most) + ")"}) {
    RC_LOG() << css << "\n";
    const std::optional<Color> color = parse_color(css);
    RC_ASSERT(color.has_value());
    RC_ASSERT(std::abs(color->r - rgb[0]) + std::abs(color->g - rgb[1]) + std::abs(color->b - rgb[2]) < 1e-5);
  }
}

RC_GTEST_PROP(CustomLight, SeesEachPixelOfTheSceneAndReplacesLit, ()) {  // [render.light.replace]
  const Size view{between(1, 19), between(1, 9)};
  Image scene{view, {}};
  for (int at = 0; at < view.w * view.h * 4; ++at) scene.rgba.push_back(at % 4 == 3 ? 255 : between(0, 255));
  const Picture picture(scene);
  software::Renderer renderer({.view = view});
  renderer.frame_begin();
  renderer.color().draw_image(picture, 0, 0);
  renderer.light_pass([](const software::Fragment& at) {
    return software::Tones{at.scene.b, static_cast<float>(at.x), static_cast<float>(at.y), at.scene.r};
  });
  std::vector<std::uint8_t> want;
  for (int y = 0; y < view.h; ++y) {
    for (int x = 0; x < view.w; ++x) {
      for (const int tone : {int{scene.at(x, y)[2]}, x, y, int{scene.at(x, y)[0]}}) want.push_back(tone);
    }
  }
  RC_ASSERT(renderer.read(Layer::lit).rgba == want);
  RC_ASSERT(renderer.read(Layer::scene).rgba == scene.rgba);
}

}  // namespace
}  // namespace tycho::render
