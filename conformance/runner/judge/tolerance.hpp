#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "conformance/runner/case.hpp"
#include "tycho/pixels/compare.hpp"

// What a step holds its picture to. The readers throw BadValue.
namespace tycho::conformance {

// Null gives the defaults.
Tolerance tolerance_from(const Value& value);
// From [[x, y, w, h], …], or null.
std::vector<PixelBox> mask_from(const Value& value);
// Its tolerance and its mask, with no leeway.
Tolerance stated_tolerance(const Step& step);
// Where the step wants a picture, and that has been read.
void require_mask_fits(const Step& step);

// Those of a case's pictures, by their steps.
using Leeways = std::map<std::size_t, std::shared_ptr<const Leeway>>;
using LeewayModel = Leeways (*)(const Case& test);

// The tolerances of one case. The model runs at most once, and only when a step that states no tolerance is asked for.
class Tolerances {
 public:
  Tolerances(const Case& test, LeewayModel model) : test_(test), model_(model) {}
  Tolerance of(std::size_t step);

 private:
  const Case& test_;
  LeewayModel model_;  // May be null.
  std::optional<Leeways> leeways_;
};

}  // namespace tycho::conformance
