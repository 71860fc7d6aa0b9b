#include "tycho/render/detail/stream.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tycho::render {

// [render.picture.rows]
const Texture* Stream::show(Backend& backend, const Image& image, IntBox box) {
  const Size size{box.w(), box.h()};
  const std::size_t row_bytes = std::size_t{4} * size.w;
  const auto row = [&](int y) { return image.at(box.x0, box.y0 + y); };
  const auto remember = [&](int y) { std::copy_n(row(y), row_bytes, &shown_.rgba[y * row_bytes]); };

  if (!texture_ || shown_.size != size) {
    texture_ = backend.read_picture(image, box, {});
    shown_ = {size, std::vector<std::uint8_t>(row_bytes * size.h)};
    for (int y = 0; y < size.h; ++y) remember(y);
    return texture_.get();
  }

  // Each run of changed rows goes up in one piece.
  const auto has_changed = [&](int y) { return !std::equal(row(y), row(y) + row_bytes, shown_.at(0, y)); };
  for (int y = 0; y < size.h; ++y) {
    const int top = y;
    for (; y < size.h && has_changed(y); ++y) remember(y);
    if (y > top) backend.rewrite_rows(*texture_, image, {box.x0, box.y0 + top, box.x1, box.y0 + y}, top);
  }
  return texture_.get();
}

}  // namespace tycho::render
