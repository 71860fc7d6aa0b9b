#include "tycho/common/wall_map.hpp"

#include <utility>

namespace tycho {

WallMap::WallMap(int w, int h, std::vector<std::uint8_t> cells) : size_{w, h}, cells_(std::move(cells)) {
  require_one_a_tile("cells", cells_.size(), size_);
}

}  // namespace tycho
