#pragma once

#include <optional>
#include <vector>

#include "tycho/render/gl/detail/surface.hpp"
#include "tycho/render/passes.hpp"

namespace tycho::render::gl {

// The grid bloom of one view and one list of passes.
class GridBloom {
 public:
  GridBloom(Device& device, Size view, std::vector<BloomPass> passes);
  void make_tables(const Surface& glow, Point camera);
  // Gives a pass the tables as last made. Before that there is no bloom.
  void give(Pass& pass) const;

 private:
  Device& device_;
  std::vector<BloomPass> passes_;
  Surface tables_;             // A page for each pass, as large as the largest table.
  Surface row_sums_;           // Integers, so that nothing is rounded before the mean.
  std::vector<float> placed_;  // finish.glsl's u_passes.
};

// `Blur` for one view.
class Blurrer {
 public:
  Blurrer(Device& device, Size view);
  void finish(const Surface& lit, const Surface& glow, const Blur& blur, const Surface& canvas) const;

 private:
  struct Level {
    Surface picture, spare;
  };
  void make(const Level& level, const Surface& from, double spread) const;

  Device& device_;
  Level near_, far_;
};

}  // namespace tycho::render::gl
