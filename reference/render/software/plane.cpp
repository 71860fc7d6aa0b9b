#include "tycho/render/software/plane.hpp"

#include <cstring>
#include <span>

namespace tycho::render::software {
namespace {

Pixel pixel_of(const std::uint8_t* bytes) {
  return Pixel{bytes[0]} | Pixel{bytes[1]} << 8 | Pixel{bytes[2]} << 16 | Pixel{bytes[3]} << 24;
}

}  // namespace

void Plane::copy(const Image& image, IntBox box) {
  for (int y = box.y0; y < box.y1; ++y) {
    for (int x = box.x0; x < box.x1; ++x) row(y)[x] = pixel_of(image.at(x, y));
  }
}

void Plane::shift(Offset by) {
  const IntBox kept = intersect(whole(size_), {-by.x, -by.y, size_.w - by.x, size_.h - by.y});
  for (int step = 0; step < kept.h(); ++step) {
    const int y = by.y > 0 ? kept.y0 + step : kept.y1 - 1 - step;  // A row is read before it is written.
    std::memmove(row(y) + kept.x0, row(y + by.y) + kept.x0 + by.x, kept.w() * sizeof(Pixel));
  }
}

Image Plane::image() const {
  Image image{size_, std::vector<std::uint8_t>(std::size_t{4} * size_.w * size_.h)};
  std::uint8_t* byte = image.rgba.data();
  for (const Pixel pixel : std::span(row(0), row(size_.h))) {
    for (const int shift : {0, 8, 16, 24}) *byte++ = static_cast<std::uint8_t>(pixel >> shift);
  }
  return image;
}

// [render.picture.source] [render.lockstep.tones]
Plane premultiplied(const Image& straight, IntBox box) {
  Plane plane({box.w(), box.h()});
  for (int y = 0; y < box.h(); ++y) {
    const std::uint8_t* bytes = straight.at(box.x0, box.y0 + y);
    Pixel* row = plane.row(y);
    for (int x = 0; x < box.w(); ++x) {
      const Pixel pixel = pixel_of(bytes + 4 * x);
      row[x] = store_moderate(load(pixel | opaque_black) * (load(pixel).a * per_tone));
    }
  }
  return plane;
}

}  // namespace tycho::render::software
