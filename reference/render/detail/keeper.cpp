#include "tycho/render/detail/keeper.hpp"

#include <algorithm>
#include <utility>

#include "tycho/render/limits.hpp"

namespace tycho::render {
namespace {

constexpr int recent_frames = 600;
constexpr std::int64_t texture_overhead = 256;  // In texels: no texture is free, however small.

std::vector<double> key_of(const RadialPicture& radial) {
  std::vector<double> key{radial.extent.x, radial.extent.y, 1.0 * radial.size.w, 1.0 * radial.size.h};
  for (const Circle& circle : {radial.from, radial.to}) {
    key.insert(key.end(), {circle.centre.x, circle.centre.y, circle.radius});
  }
  for (const auto& [offset, color] : radial.stops.sorted()) {
    key.insert(key.end(), {offset, color.r, color.g, color.b, color.a});
  }
  return key;
}

}  // namespace

Keeper::Keeper(Backend& backend, int& uploads, std::vector<Queue*> queues)
    : backend_(backend), uploads_(uploads), queues_(std::move(queues)) {}

void Keeper::next_frame() {
  passing_.clear();
  passing_texels_ = 0;
  rebuilt_this_frame_ = false;
  std::erase_if(pictures_, [](const auto& entry) { return entry.second.image.expired(); });
  // Gradients off the atlas have no bound on their memory, so they go as soon as a frame does without them.
  std::erase_if(radials_, [&](const auto& entry) {
    return frame_ - entry.second.last_frame > (entry.second.place ? recent_frames : 0);
  });
  std::erase_if(streams_, [](const auto& entry) { return entry.second.used == 0; });
  for (auto& [image, streams] : streams_) streams.in_order.resize(std::exchange(streams.used, 0));
  ++frame_;
}

// [render.keep.first] [render.keep.own] [render.keep.dirty]
const Keeper::Kept& Keeper::keep(const Picture& picture) {
  const Image& image = picture.image();
  auto found = pictures_.find(&image);
  if (found == pictures_.end() || found->second.dirty) {
    std::optional<Place> place;
    if (found != pictures_.end()) {
      // Quads of this frame may wait on the old pixels. Otherwise the new ones can take their place.
      const bool in_use = found->second.last_frame == frame_;
      if (in_use) spend(image.size);
      if (!in_use) place = found->second.place;
      passing_.push_back(std::move(found->second.texture));
      pictures_.erase(found);
    }
    if (!place && picture.kind() == Picture::Kind::ordinary) place = find_place(image.size);
    KeptPicture kept;
    kept.image = picture.image_;
    read(kept, image, place);
    found = pictures_.emplace(&image, std::move(kept)).first;
  }
  found->second.last_frame = frame_;
  return found->second;
}

// [render.lockstep.radial]
const Keeper::Kept& Keeper::keep(const RadialPicture& radial) {
  std::vector<double> key = key_of(radial);
  auto found = radials_.find(key);
  if (found == radials_.end()) {
    spend(radial.size);
    const std::optional<Place> place = find_place(radial.size);
    found = radials_.emplace(std::move(key), Kept{backend_.read_radial(radial, place), place}).first;
    ++uploads_;
  }
  found->second.last_frame = frame_;
  return found->second;
}

// [render.keep.live]
const Texture* Keeper::snapshot(const Image& image, IntBox box) {
  spend({box.w(), box.h()});
  Streams& streams = streams_[&image];
  if (streams.used == streams.in_order.size()) streams.in_order.emplace_back();
  const Texture* texture = streams.in_order[streams.used].show(backend_, image, box);
  ++streams.used;
  ++uploads_;
  return texture;
}

void Keeper::dirty(const Picture& picture) {
  const auto found = pictures_.find(&picture.image());
  if (found != pictures_.end()) found->second.dirty = true;
}

// A frame whose own pictures overfill the atlas rebuilds it once. What is left over gets textures of its own.
std::optional<Place> Keeper::find_place(Size size) {
  if (std::max(size.w, size.h) > atlas_side) return {};
  if (const std::optional<Place> place = shelves_.take(size); place || rebuilt_this_frame_) return place;
  rebuild_atlas();
  return shelves_.take(size);
}

// [render.lockstep.rebuild]
void Keeper::rebuild_atlas() {
  rebuilt_this_frame_ = true;
  shelves_ = {};
  backend_.restart_atlas();
  for (Queue* queue : queues_) queue->end_run();

  // Take everything off. Waiting quads go on reading the old atlas.
  std::vector<KeptPicture> recent;
  for (auto& [key, kept] : radials_) {
    if (kept.place) passing_.push_back(std::move(kept.texture));
  }
  for (auto& [key, kept] : pictures_) {
    if (!kept.place) continue;
    passing_.push_back(std::move(kept.texture));
    if (frame_ - kept.last_frame < recent_frames && !kept.dirty && !kept.image.expired()) {
      recent.push_back(std::move(kept));
    }
  }
  const auto is_off = [](const auto& entry) { return !entry.second.texture; };
  std::erase_if(radials_, is_off);
  std::erase_if(pictures_, is_off);

  // Read the recent pictures again, the latest first. Any that no longer fit are read when they are next drawn.
  std::sort(recent.begin(), recent.end(), [](const KeptPicture& a, const KeptPicture& b) {
    return a.last_frame != b.last_frame ? a.last_frame > b.last_frame : a.order < b.order;
  });
  for (KeptPicture& kept : recent) {
    const Image& image = *kept.image.lock();
    const std::optional<Place> place = shelves_.take(image.size);
    if (!place) continue;
    read(kept, image, place);
    pictures_.emplace(&image, std::move(kept));
  }
}

void Keeper::read(KeptPicture& kept, const Image& image, std::optional<Place> place) {
  kept.texture = backend_.read_picture(image, whole(image.size), place);
  kept.place = place;
  kept.order = reads_++;
  ++uploads_;
}

void Keeper::spend(Size size) {
  const std::int64_t total = passing_texels_ + std::max(std::int64_t{size.w} * size.h, texture_overhead);
  require_at_most(total, max_passing_texels, "the number of texels read for this frame alone");
  passing_texels_ = total;
}

}  // namespace tycho::render
