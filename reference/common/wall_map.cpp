#include "tycho/common/wall_map.hpp"

#include <utility>

#include "tycho/common/refusal.hpp"

namespace tycho {

std::string to_string(Tile tile) { return "(" + std::to_string(tile.x) + ", " + std::to_string(tile.y) + ")"; }

WallMap::WallMap(int w, int h, std::vector<std::uint8_t> cells) : w_(w), h_(h), cells_(std::move(cells)) {
  if (w < 0 || h < 0 || std::cmp_not_equal(std::int64_t{w} * h, cells_.size())) {
    throw Refusal("cells: " + std::to_string(cells_.size()) + " do not make a map of " + std::to_string(w) + " × " +
                  std::to_string(h));
  }
}

}  // namespace tycho
