#include "tycho/dungeon/doors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace tycho::dungeon {
namespace {

constexpr std::array<Tile, 4> four_ways{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};

// [dungeon.doors.site]
bool opens_into_tee(const WallMap& map, Tile tile, Tile forward) {
  const Tile hand{forward.y, forward.x}, ahead = tile + forward;
  return map.is_wall(tile + hand) && map.is_wall(tile - hand) && map.is_floor(tile - forward) && map.is_floor(ahead) &&
         map.is_floor(ahead + hand) && map.is_floor(ahead - hand);
}

}  // namespace

std::vector<Tile> door_sites(const WallMap& map) {
  std::vector<Tile> sites;
  for (int y = 0; y < map.h() && map.w() > 0; ++y) {
    for (int x = 0; x < map.w(); ++x) {
      const Tile tile{x, y};
      if (map.is_wall(tile)) continue;
      if (std::ranges::any_of(four_ways, [&](Tile way) { return opens_into_tee(map, tile, way); }))
        sites.push_back(tile);
    }
  }
  return sites;
}

// [dungeon.draws.doors]
std::vector<Tile> draw_doors(const WallMap& map, Range<double> share, Random& random) {
  // [dungeon.doors.share] [dungeon.doors.spread] [dungeon.choices.scattered]
  std::vector<Tile> sites = door_sites(map);
  const double count = std::ceil(draw_share(share, random) * static_cast<double>(sites.size()));
  random.shuffle(sites);
  sites.resize(static_cast<std::size_t>(count));

  // [dungeon.doors.apart]
  std::set<Tile> doors;
  for (const Tile site : sites) {
    if (std::ranges::none_of(eight_ways, [&](Tile way) { return doors.contains(site + way); })) doors.insert(site);
  }
  return {doors.begin(), doors.end()};
}

double draw_share(Range<double> share, Random& random) {
  return share.min + random.fraction() * (share.max - share.min);
}

}  // namespace tycho::dungeon
