#include "tycho/dungeon/rooms.hpp"

#include <algorithm>

namespace tycho::dungeon {
namespace {

constexpr int tries_per_room = 50;

// [dungeon.rooms.size] [dungeon.level.rim] [dungeon.rooms.ranges] [dungeon.rooms.spread] [dungeon.choices.independent]
Room draw_room(const Options& options, Random& random) {
  Room room;
  room.w = random.between(options.side.min, std::min(options.side.max, options.w - 2));
  room.h = random.between(options.side.min, std::min(options.side.max, options.h - 2));
  room.x = random.between(1, options.w - 1 - room.w);
  room.y = random.between(1, options.h - 1 - room.h);
  return room;
}

// [dungeon.rooms.apart] Looking at the map, not at each earlier room, keeps a try's cost the same however many there
// are.
bool touches_floor(const WallMap& map, const Room& room) {
  for (int y = room.y - 1; y <= room.y + room.h; ++y) {
    for (int x = room.x - 1; x <= room.x + room.w; ++x) {
      if (map.is_floor({x, y})) return true;
    }
  }
  return false;
}

// [dungeon.draws.packed] The smallest rooms on a lattice, which holds as many as any layout can.
std::vector<Room> packed_rooms(const Options& options, Random& random) {
  const int side = options.side.min;
  std::vector<Room> rooms;
  for (int row = 0; row < rooms_along(options.h, options); ++row) {
    for (int column = 0; column < rooms_along(options.w, options); ++column) {
      rooms.push_back({1 + column * (side + 1), 1 + row * (side + 1), side, side});
    }
  }
  random.shuffle(rooms);
  rooms.resize(options.rooms.min);
  return rooms;
}

}  // namespace

std::vector<HalfTile> centres_of(const std::vector<Room>& rooms) {
  std::vector<HalfTile> centres;
  for (const Room& room : rooms) centres.push_back(room.centre());
  return centres;
}

// [dungeon.rooms.count] [dungeon.draws.rooms]
std::vector<Room> draw_rooms(const Options& options, Random& random) {
  const int wanted = random.between(options.rooms.min, options.rooms.max);
  WallMap taken = solid_rock(options.w, options.h);
  std::vector<Room> rooms;
  for (int tries = 0; tries < tries_per_room * wanted && std::ssize(rooms) < wanted; ++tries) {
    const Room room = draw_room(options, random);
    if (touches_floor(taken, room)) continue;
    dig(taken, room);
    rooms.push_back(room);
  }
  return std::ssize(rooms) >= options.rooms.min ? rooms : packed_rooms(options, random);
}

void dig(WallMap& map, const Room& room) {
  for (int y = room.y; y < room.y + room.h; ++y) {
    for (int x = room.x; x < room.x + room.w; ++x) map.set_wall({x, y}, false);
  }
}

WallMap solid_rock(int w, int h) { return {w, h, std::vector<std::uint8_t>(w * h, 1)}; }

}  // namespace tycho::dungeon
