#include "tycho/dungeon/detail/corridors.hpp"

#include <algorithm>
#include <cstdlib>

namespace tycho::dungeon {
namespace {

// [dungeon.corridors.spread] A tile of the room's left or right side, whichever faces the other room.
Tile column_point(const Room& room, const Room& other, Random& random) {
  return {other.x < room.x ? room.x : room.x + room.w - 1, room.y + random.below(room.h)};
}

// The same for its top or bottom side.
Tile row_point(const Room& room, const Room& other, Random& random) {
  return {room.x + random.below(room.w), other.y < room.y ? room.y : room.y + room.h - 1};
}

void dig_straight(WallMap& map, Tile a, Tile b) {
  dig(map, {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1});
}

}  // namespace

// [dungeon.corridors.join] [dungeon.draws.corridors] Where the rooms lie diagonally, both legs meet their rooms square
// on, which is what makes a door site.
void dig_corridor(WallMap& map, const Room& from, const Room& to, Random& random) {
  const bool share_columns = from.x < to.x + to.w && to.x < from.x + from.w;
  const bool share_rows = from.y < to.y + to.h && to.y < from.y + from.h;
  const bool diagonal = !share_columns && !share_rows;
  const bool leaves_along_x = diagonal ? random.below(2) == 0 : share_rows;
  const bool ends_at_column_point = diagonal ? !leaves_along_x : share_rows;

  const Tile start = leaves_along_x ? column_point(from, to, random) : row_point(from, to, random);
  const Tile end = ends_at_column_point ? column_point(to, from, random) : row_point(to, from, random);
  const Tile bend = leaves_along_x ? Tile{end.x, start.y} : Tile{start.x, end.y};
  dig_straight(map, start, bend);
  dig_straight(map, bend, end);
}

}  // namespace tycho::dungeon
