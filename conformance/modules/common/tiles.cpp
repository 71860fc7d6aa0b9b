#include "conformance/modules/common/tiles.hpp"

#include <algorithm>
#include <cstdlib>

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::tiles {

namespace {

bool is_far(Tile tile) { return std::max(std::abs(tile.x), std::abs(tile.y)) > 1 << 29; }

}  // namespace

Tile tile_in(const Value& numbers, int first) {
  const Tile tile{numbers.coordinate(first), numbers.coordinate(first + 1)};
  if (is_far(tile)) throw BadValue(tile.text() + " is far off every map");
  return tile;
}

Tile tile_from(const Value& pair) {
  const Tile tile{pair.coordinate(0), pair.coordinate(1)};
  if (is_far(tile)) throw WrongAnswer("has the tile " + to_json(pair) + ", which is far off every map");
  return tile;
}

Tiles tiles_from(const Value& pairs) {
  Tiles tiles;
  for (const Value& pair : pairs.items()) tiles.insert(tiles.end(), tile_from(pair));
  return tiles;
}

Map map_from(const Value& value) {
  Map map{value.integer("w"), value.integer("h"), value.integers("cells")};
  if (map.w < 0 || map.h < 0 || std::int64_t{map.w} * map.h != std::ssize(map.cells)) {
    throw BadValue("cells does not hold w × h numbers");
  }
  return map;
}

}  // namespace tycho::conformance::tiles
