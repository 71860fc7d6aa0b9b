#include "tycho/render/detail/atlas.hpp"

namespace tycho::render {

// [render.lockstep.shelves]
std::optional<Place> Shelves::take(Size size) {
  for (Shelf& shelf : shelves_) {
    const bool suits = size.h <= shelf.height && shelf.height < 2 * size.h;
    if (!suits || shelf.free.x + size.w > atlas_side) continue;
    const Place place = shelf.free;
    shelf.free.x += size.w;
    return place;
  }
  for (int page = 0; page < atlas_max_pages; ++page) {
    const int top = filled_rows_[page];
    if (top + size.h > atlas_side) continue;
    filled_rows_[page] += size.h;
    shelves_.push_back({{page, size.w, top}, size.h});
    return Place{page, 0, top};
  }
  return {};
}

}  // namespace tycho::render
