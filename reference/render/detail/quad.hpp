#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "tycho/render/geometry.hpp"
#include "tycho/render/modes.hpp"

namespace tycho::render {

// A picture's pixels as a back end keeps them.
class Texture {
 public:
  virtual ~Texture() = default;
};

// One call, or one strip of a gradient, with all that it took from its context.
struct Quad {
  enum class Source : std::uint8_t { flat, atlas, own, ground_color, ground_glow };

  Corners corners;            // In view px, within `max_coordinate`, and never all on one line.
  Rect texels;                // The source rectangle, inside the texture or the ground's picture.
  std::array<float, 4> gain;  // Premultiplied. It is a flat quad's color, and multiplies any other's texels.
  const Texture* texture = nullptr;
  double feet = feet_none;
  Source source = Source::flat;
  bool to_color = false, to_glow = false;
  bool bilinear = false, light_map = false;
};

// In view px: a pixel passes when its centre is inside the upright bounds and every oblique clip.
struct Clip {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Point least{-far, -far}, most{far, far};
  std::vector<Corners> oblique;
  bool operator==(const Clip&) const = default;
};

// Quads that one draw call can take.
struct Run {
  Mode mode;
  std::shared_ptr<const Clip> clip;
  std::size_t first, count;
};

// Quads that wait, in the order called. [render.context.order]
class Queue {
 public:
  // [render.stats.draws]
  void push(const Quad& quad, Mode mode, const std::shared_ptr<const Clip>& clip) {
    const bool alone = quad.source == Quad::Source::own;
    const bool joins =
        open_ && !alone && runs_.back().mode == mode && (runs_.back().clip == clip || *runs_.back().clip == *clip);
    if (!joins) runs_.push_back({mode, clip, quads_.size(), 0});
    ++runs_.back().count;
    quads_.push_back(quad);
    open_ = !alone;
  }

  void end_run() { open_ = false; }

  void clear() {
    quads_.clear();
    runs_.clear();
    end_run();
  }

  const std::vector<Quad>& quads() const { return quads_; }
  std::span<const Quad> quads(const Run& run) const { return {&quads_[run.first], run.count}; }
  const std::vector<Run>& runs() const { return runs_; }

 private:
  std::vector<Quad> quads_;
  std::vector<Run> runs_;
  bool open_ = false;
};

}  // namespace tycho::render
