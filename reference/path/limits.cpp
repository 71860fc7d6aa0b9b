#include "tycho/path/limits.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::path {
namespace {

std::string size_text(Size size) { return std::to_string(size.w) + " × " + std::to_string(size.h); }

}  // namespace

Size checked(Size size) {
  const auto [w, h] = size;
  if (w < 0 || h < 0 || std::max<std::int64_t>({w, h, std::int64_t{w} * h}) > max_tiles) {
    throw Refusal("a map has 0 to " + std::to_string(max_tiles) + " tiles, not " + size_text(size));
  }
  return size;
}

void require_size(Size map, Size searched) {
  if (map != searched) throw Refusal("the map is " + size_text(map) + ", but the search is of " + size_text(searched));
}

}  // namespace tycho::path
