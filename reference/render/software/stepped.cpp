// The stepped light: the worked example of `light_pass` in software.
#include <algorithm>
#include <cmath>

#include "tycho/render/software/renderer.hpp"

namespace tycho::render::software {

void Renderer::stepped_pass(int bands, Rgb dark) {
  static constexpr float dither[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  const Offset world = camera();
  light_pass([&](const Fragment& fragment) {
    // [render.stepped.dither] `& 3` gives 0 to 3 for negative numbers too.
    const float threshold = (dither[(fragment.y - world.y % 4) & 3][(fragment.x - world.x % 4) & 3] + 0.5F) / 16;
    // [render.stepped.band]
    const Tones light = fragment.light;
    const float brightest = std::max({light.r, light.g, light.b});
    const float level = std::floor(brightest * bands + threshold) / bands;
    // [render.stepped.color]
    const auto factor = [&](float channel, double darkness) {
      return std::max(channel + level - brightest, 0.0F) + (1 - level) * static_cast<float>(darkness);
    };
    const Tones scene = fragment.scene;
    return Tones{scene.r * factor(light.r, dark.r), scene.g * factor(light.g, dark.g),
                 scene.b * factor(light.b, dark.b), 255};
  });
}

}  // namespace tycho::render::software
