// libtcod as a subject, through its map API. It also shows a C++ adapter built on the suite's serve loop.

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <libtcod/version.h>

#include <cmath>
#include <iostream>
#include <memory>
#include <string>

#include "tycho/protocol/serve.hpp"

namespace {

using tycho::protocol::list;
using tycho::protocol::Unsupported;
using tycho::protocol::Value;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

Owned<TCOD_Map> map_of(const Value& given) {
  if (!given.has("cells")) throw Unsupported("no routes");
  const int w = given.integer("w"), h = given.integer("h");
  Owned<TCOD_Map> map(TCOD_map_new(w, h), TCOD_map_delete);
  if (!map) throw Unsupported("no empty maps");
  for (int index = 0; index < w * h; ++index) {
    const bool open = given["solid"].number(given["cells"].integer(index), 0) == 0;
    TCOD_map_set_properties(map.get(), index % w, index / w, true, open);
  }
  return map;
}

class Pathfinder : public tycho::protocol::Session {
 public:
  explicit Pathfinder(const Value& given) : given_(given), map_(map_of(given)) {}

  Value call(std::string_view op, const Value& args) override {
    if (op == "find") return find(args.integer(0), args.integer(1), args.integer(2), args.integer(3));
    if (op == "distances" && !args.has(2)) return distances(args.integer(0), args.integer(1), args.integer(3, 16));
    throw Unsupported(op == "distances" ? "no tiles to avoid" : "no op " + std::string(op));
  }

 private:
  Value find(int sx, int sy, int tx, int ty) const {
    if (given_.has("costs") || given_.has("level")) throw Unsupported("no costs in the map API");
    if (given_.number("cap", 0) != 0) throw Unsupported("no cap");
    if (!TCOD_map_is_walkable(map_.get(), sx, sy) || !TCOD_map_is_walkable(map_.get(), tx, ty)) {
      throw Unsupported("no snapping");
    }
    const double diag = given_.number("diag", 0) != 0 ? given_.number("diag") : 1.414;
    const Owned<TCOD_Path> path(TCOD_path_new_using_map(map_.get(), static_cast<float>(diag)), TCOD_path_delete);
    if (!TCOD_path_compute(path.get(), sx, sy, tx, ty)) return {};
    Value tiles;
    for (int x = 0, y = 0; TCOD_path_walk(path.get(), &x, &y, false);) tiles.push(list({x, y}));
    return tiles.is_null() ? list({list({sx, sy})}) : tiles;
  }

  Value distances(int x, int y, int bits) const {
    const int w = given_.integer("w"), h = given_.integer("h");
    if (x < 0 || y < 0 || x >= w || y >= h) throw Unsupported("no start outside the map");
    // A diagonal cost of 0 is four ways round.
    const Owned<TCOD_Dijkstra> dijkstra(TCOD_dijkstra_new(map_.get(), 0), TCOD_dijkstra_delete);
    TCOD_dijkstra_compute(dijkstra.get(), x, y);
    Value steps;
    for (int index = 0; index < w * h; ++index) {
      // libtcod counts in hundredths, and answers a float.
      const float distance = std::round(TCOD_dijkstra_get_distance(dijkstra.get(), index % w, index / w));
      if (bits == 16 && distance > 32767) throw Unsupported("no 16-bit results");
      steps.push(distance);
    }
    return steps;
  }

  Value given_;
  Owned<TCOD_Map> map_;
};

}  // namespace

int main() {
  tycho::protocol::serve({"libtcod", TCOD_STRVERSION, {tycho::protocol::bind<Pathfinder>("path")}}, std::cin,
                         std::cout);
}
