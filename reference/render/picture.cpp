#include "tycho/render/picture.hpp"

#include <string>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/render/limits.hpp"

namespace tycho::render {

void require_valid(const Image& image, const char* what) {
  require_size(image.size.w, image.size.h, max_picture_side, what);
  const std::size_t bytes = std::size_t{4} * image.size.w * image.size.h;
  if (image.rgba.size() != bytes) {
    throw Refusal(what + (" has " + std::to_string(image.rgba.size())) + " bytes, not " + std::to_string(bytes));
  }
}

Picture::Picture(Image image, Kind kind) : image_(std::make_shared<Image>(std::move(image))), kind_(kind) {
  require_valid(*image_, "a picture");
}

// [render.refuse.picture]
void Picture::paint(Image image) {
  require_valid(image, "a picture");
  if (image.size != size()) {
    throw Refusal("a picture of " + std::to_string(size().w) + " x " + std::to_string(size().h) +
                  " cannot be painted with one of another size");
  }
  *image_ = std::move(image);
}

}  // namespace tycho::render
