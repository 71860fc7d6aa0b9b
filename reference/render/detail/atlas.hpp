#pragma once

#include <optional>
#include <vector>

#include "tycho/render/geometry.hpp"

namespace tycho::render {

inline constexpr int atlas_side = 2048, atlas_first_pages = 2, atlas_max_pages = 6;

// A picture's top left corner on the atlas.
struct Place {
  int page = 0, x = 0, y = 0;
  bool operator==(const Place&) const = default;
};

// Gives out places, on shelves of pictures of about one height. It holds no pixels. There are no gutters, since
// sampling is clamped to the source rectangle.
class Shelves {
 public:
  // Nothing when the atlas is full. Neither side may be over `atlas_side`.
  std::optional<Place> take(Size size);

 private:
  struct Shelf {
    Place free;
    int height;
  };
  std::vector<Shelf> shelves_;
  int filled_rows_[atlas_max_pages] = {};
};

}  // namespace tycho::render
