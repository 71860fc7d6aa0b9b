#pragma once

#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// At most `pixels` pixels have a channel off by more than `tone`, and none by more than `worst`.
struct Tolerance {
  int tone = 2, pixels = 0, worst = 255;
};
// Null gives the defaults.
Tolerance tolerance_from(const protocol::Value& value);

// Why `got` is not within the tolerance, for a person: the count, the worst pixel and the tolerance. Empty if it is.
std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, Tolerance tolerance);
// `want` dimmed, with tolerated pixels yellow and failed ones red.
Picture diff_picture(const Picture& want, const Picture& got, Tolerance tolerance);

}  // namespace tycho::conformance
