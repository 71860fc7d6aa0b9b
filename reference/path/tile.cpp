#include "tycho/path/tile.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::path {

using std::to_string;

Extent::Extent(int w, int h) : w_(w), h_(h) {
  if (w < 0 || h < 0 || std::max<std::int64_t>({w, h, std::int64_t{w} * h}) > max_tiles) {
    throw Refusal("a map has 0 to " + to_string(max_tiles) + " tiles, not " + to_string(w) + " × " + to_string(h));
  }
}

void Extent::require_fits(const char* what, std::size_t size) const {
  if (size != tile_count()) {
    throw Refusal(std::string(what) + " holds " + to_string(size) + " numbers, not " + to_string(tile_count()));
  }
}

}  // namespace tycho::path
