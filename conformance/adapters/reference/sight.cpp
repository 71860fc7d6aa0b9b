#include "conformance/adapters/reference/wall_map.hpp"
#include "tycho/protocol/serve.hpp"
#include "tycho/sight/shapes.hpp"
#include "tycho/sight/view.hpp"

namespace tycho::adapter {
namespace {

using protocol::Value;
using walls::tile_in;
using walls::tiles_value;

struct SightState {
  explicit SightState(const Value& given) {
    // [sight.map.cells]
    if (given.has("w") || given.has("h") || given.has("cells")) {
      map = walls::map_from(given.integer("w"), given.integer("h"), given.list("cells"));
    }
  }

  WallMap map;
  sight::Revealed revealed;
};

protocol::OpTable<SightState> sight_ops() {
  using State = SightState&;
  using Args = const Value&;
  return {
      {"circle", [](State, Args a) { return tiles_value(sight::circle(tile_in(a, 0), a.integer(2))); }},
      {"filledCircle", [](State, Args a) { return tiles_value(sight::filled_circle(tile_in(a, 0), a.integer(2))); }},
      {"line", [](State, Args a) { return tiles_value(sight::line(tile_in(a, 0), tile_in(a, 2))); }},
      {"visible", [](State s, Args a) { return tiles_value(sight::visible(s.map, tile_in(a, 0), a.integer(2))); }},
      {"reveal",
       [](State s, Args a) { return tiles_value(sight::reveal(s.revealed, s.map, tile_in(a, 0), a.integer(2))); }},
      {"revealed", [](State s, Args) { return tiles_value(s.revealed); }},
  };
}

}  // namespace

protocol::Binding sight_binding() { return protocol::bind("sight", sight_ops()); }

}  // namespace tycho::adapter
