#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tycho/render/detail/backend.hpp"
#include "tycho/render/detail/stream.hpp"

namespace tycho::render {

// Decides when a picture is read and where it is kept, and keeps each texture alive while quads may wait on it.
class Keeper {
 public:
  struct Kept {
    std::unique_ptr<Texture> texture;
    std::optional<Place> place;  // Nothing for a texture of its own.
    std::int64_t last_frame = 0;
  };

  // `uploads` counts each read. A rebuilt atlas ends the last run of each queue.
  Keeper(Backend& backend, int& uploads, std::vector<Queue*> queues);

  // No quads may be waiting.
  void next_frame();

  // Reads it if it is new or dirty. The answer holds until the next call, and its texture until the next frame.
  const Kept& keep(const Picture& picture);
  const Kept& keep(const RadialPicture& radial);
  // Reads a box of it now, for this frame alone.
  const Texture* snapshot(const Image& image, IntBox box);
  void dirty(const Picture& picture);

 private:
  struct KeptPicture : Kept {
    std::weak_ptr<const Image> image;  // Made by make_shared, so its address is not reused while this points at it.
    std::int64_t order = 0;
    bool dirty = false;
  };

  // One for each time that a frame reads the image, since the quads of earlier reads may still wait.
  struct Streams {
    std::vector<Stream> in_order;
    std::size_t used = 0;  // In this frame.
  };

  std::optional<Place> find_place(Size size);
  void rebuild_atlas();
  void read(KeptPicture& kept, const Image& image, std::optional<Place> place);
  void spend(Size size);

  Backend& backend_;
  int& uploads_;
  std::vector<Queue*> queues_;
  Shelves shelves_;
  std::unordered_map<const Image*, KeptPicture> pictures_;  // Its order decides nothing: a rebuild sorts them.
  std::map<std::vector<double>, Kept> radials_;
  std::map<const Image*, Streams> streams_;  // The key is a hint: a stream compares the pixels themselves.
  std::vector<std::unique_ptr<Texture>> passing_;
  std::int64_t passing_texels_ = 0, frame_ = 0, reads_ = 0;
  bool rebuilt_this_frame_ = false;
};

}  // namespace tycho::render
