#pragma once

#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// At most `pixels` pixels have a channel off by more than `tone`, and none by more than `worst`. No channel's signed
// error is past ±`mean` on average, over the pixels where it is wanted from 1 to 254, if there are enough of those.
struct Tolerance {
  static constexpr int least_pixels_for_mean = 32;
  int tone = 2, pixels = 0, worst = 255;
  double mean = 255;
};
// Null gives the defaults.
Tolerance tolerance_from(const protocol::Value& value);

// Why `got` is not within the tolerance, for a person: the count or the drift, the worst pixel and the tolerance. Empty
// if it is.
std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, Tolerance tolerance);
// `want` dimmed, with tolerated pixels yellow and failed ones red.
Picture diff_picture(const Picture& want, const Picture& got, Tolerance tolerance);

}  // namespace tycho::conformance
