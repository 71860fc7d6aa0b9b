#pragma once

#include <optional>
#include <vector>

#include "tycho/render/detail/backend.hpp"

namespace tycho::render {

// A big painted ground, which goes to the back end by the box.
class Ground {
 public:
  // `uploads` counts each box copied and each shift.
  Ground(Backend& backend, int& uploads) : backend_(backend), uploads_(uploads) {}

  // The pictures are taken byte for byte, and lift is the red channel. Refuses pictures of different sizes.
  void start(const Picture& color, const Picture& glow, const Picture& lift);
  void dirty(IntBox box);
  void sync();
  // False, with no effect, when there is no ground or nothing of it would stay.
  bool shift(int dx, int dy);

  bool started() const { return pictures_.has_value(); }
  // The plane that drawing this picture reads, if any.
  std::optional<Quad::Source> plane_of(const Picture& picture) const;

 private:
  struct Pictures {
    Picture color, glow, lift;
  };

  Backend& backend_;
  int& uploads_;
  std::optional<Pictures> pictures_;
  std::vector<IntBox> marks_;
};

}  // namespace tycho::render
