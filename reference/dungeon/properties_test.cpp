// What the wire cannot ask: the generator's steps, one at a time and on input that `generate` would seldom make.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <set>

#include "tycho/dungeon/detail/corridors.hpp"
#include "tycho/dungeon/graph.hpp"

namespace tycho::dungeon {
namespace {

int any_number(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

std::int64_t squared_length(HalfTile a, HalfTile b) {
  return (a.x2 - b.x2) * (a.x2 - b.x2) + (a.y2 - b.y2) * (a.y2 - b.y2);
}

// By Prim's method over every pair. All least trees have the same lengths.
std::multiset<std::int64_t> lengths_by_prim(std::vector<HalfTile> outside) {
  std::multiset<std::int64_t> lengths;
  for (std::vector<HalfTile> inside; !outside.empty();) {
    const auto gap = [&](HalfTile point) {
      std::int64_t least = INT64_MAX;
      for (const HalfTile joined : inside) least = std::min(least, squared_length(point, joined));
      return least;
    };
    const auto nearest = std::ranges::min_element(outside, {}, gap);
    if (!inside.empty()) lengths.insert(gap(*nearest));
    inside.push_back(*nearest);
    outside.erase(nearest);
  }
  return lengths;
}

RC_GTEST_PROP(DungeonProperty, TheTreeIsLeastOutToTheFurthestCoordinates, ()) {  // [dungeon.tree.least]
  const int reach = *rc::gen::element(2, 40, 2 * max_coordinate);
  std::vector<HalfTile> points;
  for (int count = *rc::gen::inRange(0, 24); count > 0; --count) {
    const HalfTile point{any_number(-reach, reach), any_number(-reach, reach)};
    if (std::ranges::count(points, point) == 0) points.push_back(point);
  }
  std::multiset<std::int64_t> lengths;
  for (const Edge edge : spanning_tree(points, delaunay(points)))
    lengths.insert(squared_length(points[edge.i], points[edge.j]));
  RC_ASSERT(lengths == lengths_by_prim(points));
}

bool holds(const Room& room, Tile tile) {
  return tile.x >= room.x && tile.x < room.x + room.w && tile.y >= room.y && tile.y < room.y + room.h;
}

// Dug alone in rock, an L shows itself: a path of tiles that bends once at most.
RC_GTEST_PROP(DungeonProperty, ACorridorIsOneLFromRoomToRoom,
              (std::uint32_t seed, bool backwards)) {  // [dungeon.corridors.join]
  Room rooms[2] = {{any_number(1, 4), any_number(1, 8), any_number(1, 4), any_number(1, 4)},
                   {any_number(9, 12), any_number(1, 8), any_number(1, 4), any_number(1, 4)}};
  if (*rc::gen::arbitrary<bool>()) {
    for (Room& room : rooms) room = {room.y, room.x, room.h, room.w};
  }
  WallMap map = solid_rock(17, 17);
  Random random(seed);
  dig_corridor(map, rooms[backwards], rooms[!backwards], random);

  int bends = 0;
  std::vector<Tile> ends;
  for (int index = 0; index < 17 * 17; ++index) {
    const Tile tile{index % 17, index / 17};
    if (map.is_wall(tile)) continue;
    const int across = map.is_floor(tile + Tile{1, 0}) + map.is_floor(tile - Tile{1, 0});
    const int down = map.is_floor(tile + Tile{0, 1}) + map.is_floor(tile - Tile{0, 1});
    RC_ASSERT(across + down == 1 || across + down == 2);
    if (across + down == 1) ends.push_back(tile);
    bends += across == 1 && down == 1;
  }
  RC_ASSERT(bends <= 1);
  RC_ASSERT(ends.size() == 2U);
  for (const Room& room : rooms) RC_ASSERT(holds(room, ends[0]) != holds(room, ends[1]));
}

}  // namespace
}  // namespace tycho::dungeon
