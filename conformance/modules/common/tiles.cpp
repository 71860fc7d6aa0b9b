#include "conformance/modules/common/tiles.hpp"

#include <cstdlib>

#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::tiles {

Tile tile_in(const Value& numbers, int first) {
  constexpr int limit = 1 << 29;
  const Tile tile{numbers.coordinate(first), numbers.coordinate(first + 1)};
  if (std::abs(tile.x) > limit || std::abs(tile.y) > limit) throw WrongAnswer(tile.text() + " is far off every map");
  return tile;
}

Tile tile_from(const Value& pair) {
  if (pair.items().size() != 2) throw WrongAnswer("expected [x, y], got " + to_brief_json(pair, 60));
  return tile_in(pair);
}

Tiles tiles_from(const Value& pairs) {
  Tiles tiles;
  for (const Value& pair : pairs.items()) tiles.insert(tile_from(pair));
  return tiles;
}

Map map_from(const Value& value) {
  Map map{value.integer("w"), value.integer("h"), value.integers("cells")};
  if (map.w < 0 || map.h < 0 || std::int64_t{map.w} * map.h != std::ssize(map.cells)) {
    throw WrongAnswer("cells does not hold w × h numbers");
  }
  return map;
}

}  // namespace tycho::conformance::tiles
