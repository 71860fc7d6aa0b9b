#include "tycho/render/ground.hpp"

#include <algorithm>

#include "tycho/common/refusal.hpp"

namespace tycho::render {
namespace {

// The spec allows merging from 14 on. Few callers come near this many, so theirs are copied exactly.
constexpr std::size_t max_marks = 256;

// A mark may lie outside the ground and be shifted into it. Holding it this near keeps the sums in range.
IntBox moved(IntBox box, int dx, int dy) {
  const auto move = [](int at, int by) { return static_cast<int>(std::clamp(1.0 * at + by, -1e9, 1e9)); };
  return {move(box.x0, dx), move(box.y0, dy), move(box.x1, dx), move(box.y1, dy)};
}

}  // namespace

// [render.ground.start] [render.refuse.picture]
void Ground::start(const Picture& color, const Picture& glow, const Picture& lift) {
  if (glow.size() != color.size() || lift.size() != color.size()) {
    throw Refusal("the ground's color, glow and lift pictures must have one size");
  }
  backend_.start_ground(color.size());
  pictures_ = Pictures{color, glow, lift};
  marks_ = {whole(color.size())};
}

// [render.lockstep.marks]
void Ground::dirty(IntBox box) {
  if (!pictures_ || box.empty()) return;
  if (marks_.size() == max_marks) {
    for (const IntBox& mark : marks_) {
      box = {std::min(box.x0, mark.x0), std::min(box.y0, mark.y0), std::max(box.x1, mark.x1),
             std::max(box.y1, mark.y1)};
    }
    marks_.clear();
  }
  marks_.push_back(box);
}

// [render.ground.sync]
void Ground::sync() {
  for (const IntBox& mark : marks_) {
    const IntBox box = intersect(mark, whole(pictures_->color.size()));
    if (box.empty()) continue;
    backend_.copy_ground(pictures_->color.image(), pictures_->glow.image(), pictures_->lift.image(), box);
    ++uploads_;
  }
  marks_.clear();
}

// [render.ground.shift] [render.ground.shift-limit]
bool Ground::shift(int dx, int dy) {
  if (!pictures_) return false;
  const Size size = pictures_->color.size();
  if (dx <= -size.w || dx >= size.w || dy <= -size.h || dy >= size.h) return false;
  backend_.shift_ground({dx, dy});
  for (IntBox& mark : marks_) mark = moved(mark, -dx, -dy);
  ++uploads_;
  return true;
}

std::optional<Quad::Source> Ground::plane_of(const Picture& picture) const {
  if (pictures_ && picture == pictures_->color) return Quad::Source::ground_color;
  if (pictures_ && picture == pictures_->glow) return Quad::Source::ground_glow;
  return {};
}

}  // namespace tycho::render
