#include "golden/standard.hpp"

#include "conformance/runner/suite.hpp"
#include "golden/showing.hpp"

namespace tycho::golden {

using namespace conformance;

namespace {

Tolerance exact(const Step& step) { return {.tone = 0, .mask = mask_from(step.mask)}; }

}  // namespace

Standard::Standard(const Scene& scene)
    : test_(scene.test), tolerances_(test_, shipped_suite().module("render")->leeways) {
  if (scene.is_the_suites) return;
  for (const Golden& golden : scene.goldens) test_.steps[golden.step].tone_beside_leeway = 1;
}

bool Standard::is_own(const Renderer& renderer, std::size_t step, const StoredPicture& stored) {
  if (!stored.signature.empty()) return stored.signature == renderer.name;
  if (renderer.is_software()) return true;
  if (!by_software_) by_software_ = open_backend("software").draw(test_);
  const std::optional<Picture> drawn = picture_at(*by_software_, step);
  return !drawn || !compare_pictures(*stored.picture, *drawn, exact(test_.steps[step])).empty();
}

Difference Standard::from_own(const Renderer& renderer, std::size_t step, const Picture& want,
                              const Picture& got) const {
  const Step& read = test_.steps[step];
  const Tolerance tolerance = renderer.is_software() || read.tolerance.is_null() ? exact(read) : stated_tolerance(read);
  return {compare_pictures(want, got, tolerance), tolerance};
}

Difference Standard::from_anothers(std::size_t step, const Picture& want, const Picture& got) {
  // The leeway takes time to work out, and only ever excuses.
  if (compare_pictures(want, got, stated_tolerance(test_.steps[step])).empty()) return {};
  const Tolerance tolerance = tolerances_.of(step);
  return {compare_pictures(want, got, tolerance), tolerance};
}

std::optional<Change> Standard::dispute(std::size_t step, const Renderer& one, const Picture& first,
                                        const Renderer& other, const Picture& second) {
  Difference difference = from_anothers(step, first, second);
  if (difference.lines.empty()) return {};
  difference.lines.insert(difference.lines.begin(), other.name + " (got) against " + one.name + " (want):");
  return Change{
      .state = "disputed", .lines = difference.lines, .pictures = side_by_side(first, second, difference.tolerance)};
}

}  // namespace tycho::golden
