#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tycho/protocol/picture.hpp"

// Compares two pictures. It knows nothing of cases or of the runner.
namespace tycho::conformance {

// What right renderers may make of one picture: each channel of each pixel lies from `low` to `high`.
struct Leeway {
  protocol::Picture low, high;
};

struct PixelBox {
  int x = 0, y = 0, w = 0, h = 0;
};

// At most `pixels` pixels have a channel off by more than `tone`, and none by more than `worst`. No channel's signed
// error is past ±`mean` on average, over the pixels where it is wanted from 1 to 254, if there are enough of those.
struct Tolerance {
  static constexpr int least_pixels_for_mean = 32;
  int tone = 2, pixels = 0, worst = 255;
  double mean = 255;
  std::vector<PixelBox> mask;  // Not compared.
  // Where the wanted pixel is within it, a channel that is within it too is not off. Neither picture need be the
  // reference's, and a wanted pixel that the scene cannot give excuses nothing.
  std::shared_ptr<const Leeway> leeway;
};

// Why the mask does not suit a picture of this size: a box reaches outside it, or no pixel is left. Empty if it does.
std::string fault_of_mask(const std::vector<PixelBox>& mask, int w, int h);

// Why `got` is not within the tolerance, for a person: the count or the drift, the worst pixel and the tolerance. Empty
// if it is.
std::vector<std::string> compare_pictures(const protocol::Picture& want, const protocol::Picture& got,
                                          const Tolerance& tolerance);
// `want` dimmed, with failed pixels red, tolerated ones yellow, those that needed their leeway green and masked ones
// blue.
protocol::Picture diff_picture(const protocol::Picture& want, const protocol::Picture& got, const Tolerance& tolerance);

}  // namespace tycho::conformance
