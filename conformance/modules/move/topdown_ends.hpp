#pragma once

#include <cstddef>
#include <vector>

#include "conformance/modules/collide/scene.hpp"

namespace tycho::conformance {

struct TopdownEnd {
  scene::Point place;
  double slack = 0;  // Over 0 after a turn whose sine and cosine are open in the last bit.
};

// Where the case's `topdown` may take a body that starts there: two places where the default `round` decides, else one.
std::vector<TopdownEnd> topdown_ends(const Case& test, std::size_t step, scene::Point start);

}  // namespace tycho::conformance
