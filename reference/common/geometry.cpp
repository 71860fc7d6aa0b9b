#include "tycho/common/geometry.hpp"

#include <cmath>
#include <limits>

namespace tycho {

std::string to_string(Tile tile) { return "(" + std::to_string(tile.x) + ", " + std::to_string(tile.y) + ")"; }

Tile tile_under(Point point, double side) {
  const auto index = [side](double px) {
    constexpr double farthest = std::numeric_limits<int>::max();
    return static_cast<int>(std::max(-farthest, std::min(std::floor(px / side), farthest)));
  };
  return {index(point.x), index(point.y)};
}

}  // namespace tycho
