#include "tycho/dungeon/level.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "tycho/dungeon/detail/corridors.hpp"
#include "tycho/dungeon/doors.hpp"

namespace tycho::dungeon {
namespace {

// [dungeon.edges.tree] [dungeon.loops.spread] [dungeon.draws.loops]
std::vector<Edge> draw_edges(const std::vector<HalfTile>& centres, Range<double> loops, Random& random) {
  const std::vector<Edge> triangulation = delaunay(centres);
  std::vector<Edge> edges = spanning_tree(centres, triangulation);
  std::vector<Edge> spare;
  std::set_difference(triangulation.begin(), triangulation.end(), edges.begin(), edges.end(),
                      std::back_inserter(spare));

  // [dungeon.loops.share] [dungeon.loops.average] Adding a fraction before the floor rounds at random.
  const double exact = draw_share(loops, random) * static_cast<double>(spare.size());
  const double count = std::floor(exact + random.fraction());
  random.shuffle(spare);
  edges.insert(edges.end(), spare.begin(), spare.begin() + static_cast<int>(count));
  std::sort(edges.begin(), edges.end());
  return edges;
}

}  // namespace

// [dungeon.seed.repeat] [dungeon.seed.distinct] [dungeon.seed.unrelated] [dungeon.seed.vary]
Level generate(std::uint32_t seed, const Options& options) {
  require_possible(options);
  Random random(seed);
  Level level{.map = solid_rock(options.w, options.h), .rooms = draw_rooms(options, random)};
  level.edges = draw_edges(centres_of(level.rooms), options.loops, random);

  // [dungeon.level.floor] The edges hold a tree of all the rooms, which gives [dungeon.level.connected].
  for (const Room& room : level.rooms) dig(level.map, room);
  for (const Edge edge : level.edges) dig_corridor(level.map, level.rooms[edge.i], level.rooms[edge.j], random);
  level.doors = draw_doors(level.map, options.doors, random);

  // [dungeon.level.start] [dungeon.start.spread] [dungeon.draws.start]
  const std::vector<Tile> floor = bare_floor(level);
  level.start = floor[random.below(static_cast<int>(floor.size()))];
  return level;
}

std::vector<Tile> bare_floor(const Level& level) {
  WallMap shut = level.map;
  for (const Tile door : level.doors) shut.set_wall(door, true);
  std::vector<Tile> tiles;
  for (int y = 0; y < shut.h(); ++y) {
    for (int x = 0; x < shut.w(); ++x) {
      if (shut.is_floor({x, y})) tiles.push_back({x, y});
    }
  }
  return tiles;
}

}  // namespace tycho::dungeon
