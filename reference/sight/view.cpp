#include "tycho/sight/view.hpp"

#include <algorithm>
#include <cstdint>

#include "tycho/sight/shapes.hpp"

namespace tycho::sight {
namespace {

// [sight.visible.clear] One line is `line`'s and the other its twin. Trying both gives [sight.visible.mirror], and
// since neither depends on the direction of the walk, [sight.visible.mutual].
bool in_plain_sight(const MapView& map, Tile eye, Tile tile) {
  const auto is_clear = [&](Tile passed) { return map.is_floor(passed); };
  return map.is_floor(tile) &&
         (walk_line(eye, tile, Halves::towards_start, is_clear) || walk_line(eye, tile, Halves::towards_end, is_clear));
}

// A mark for each tile of the square around a circle, and for that square's neighbours.
class SquareOfMarks {
 public:
  SquareOfMarks(Tile centre, int radius)
      : corner_(centre - Tile{radius + 1, radius + 1}), side_(2 * radius + 3), marks_(side_ * side_) {}

  std::uint8_t& operator[](Tile tile) { return marks_.at((tile.y - corner_.y) * side_ + tile.x - corner_.x); }

 private:
  Tile corner_;
  int side_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

// [sight.visible.range] [sight.map.outside]
std::vector<Tile> visible(const MapView& map, Tile eye, int radius) {
  std::vector<Tile> tiles = filled_circle(eye, radius);
  // [sight.visible.buried]
  if (map.is_wall(eye)) return {eye};

  SquareOfMarks clear_and_seen(eye, radius);
  for (const Tile tile : tiles) clear_and_seen[tile] = in_plain_sight(map, eye, tile);

  // [sight.visible.opaque]
  const auto is_seen = [&](Tile tile) -> bool {
    if (map.is_floor(tile)) return clear_and_seen[tile];
    return std::ranges::any_of(eight_ways, [&](Tile way) { return clear_and_seen[tile + way]; });
  };
  std::erase_if(tiles, [&](Tile tile) { return !is_seen(tile); });
  return tiles;
}

// [sight.reveal.new] [sight.reveal.kept]
std::vector<Tile> reveal(Revealed& revealed, const MapView& map, Tile eye, int radius) {
  std::vector<Tile> fresh;
  for (const Tile tile : visible(map, eye, radius)) {
    if (revealed.insert(tile).second) fresh.push_back(tile);
  }
  return fresh;
}

}  // namespace tycho::sight
