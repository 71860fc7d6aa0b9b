#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/judge/tolerance.hpp"
#include "golden/picture_files.hpp"

namespace tycho::golden {

struct Difference {
  std::vector<std::string> lines;  // Empty where there is none to speak of.
  conformance::Tolerance tolerance;
};

// How closely a renderer is held to a picture of one scene.
class Standard {
 public:
  explicit Standard(const Scene& scene);
  Standard(const Standard&) = delete;

  // A golden with no signature is of 1.0.0, or has been through an optimiser. It counts as software's if software
  // draws it, and else as the renderer's own, so that a lost signature hides no change.
  bool is_own(const Renderer& renderer, std::size_t step, const StoredPicture& stored);

  // For the renderer that drew `want`: every tone, but for a tolerance that is stated and not for software.
  Difference from_own(const Renderer& renderer, std::size_t step, const conformance::Picture& want,
                      const conformance::Picture& got) const;
  // For any other: the stated tolerance, or else each pixel's leeway.
  Difference from_anothers(std::size_t step, const conformance::Picture& want, const conformance::Picture& got);

  // What is to be shown where `second` is not within the leeway of `first`.
  std::optional<conformance::Change> dispute(std::size_t step, const Renderer& one, const conformance::Picture& first,
                                             const Renderer& other, const conformance::Picture& second);

 private:
  conformance::Case test_;
  conformance::Tolerances tolerances_;
  std::optional<conformance::Reply> by_software_;
};

}  // namespace tycho::golden
