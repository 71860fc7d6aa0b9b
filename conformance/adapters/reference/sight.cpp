#include "conformance/adapters/reference/wall_map.hpp"
#include "tycho/protocol/serve.hpp"
#include "tycho/sight/shapes.hpp"
#include "tycho/sight/view.hpp"

namespace tycho::adapter {
namespace {

using protocol::Value;
using walls::tile_in;
using walls::tiles_value;

class SightSession : public protocol::Session {
 public:
  explicit SightSession(const Value& given) {
    // [sight.map.cells]
    if (given.has("w") || given.has("h") || given.has("cells")) {
      map_ = walls::map_from(given.integer("w"), given.integer("h"), given.list("cells"));
    }
  }

  Value call(std::string_view op, const Value& args) override {
    if (op == "circle") return tiles_value(sight::circle(tile_in(args, 0), args.integer(2)));
    if (op == "filledCircle") return tiles_value(sight::filled_circle(tile_in(args, 0), args.integer(2)));
    if (op == "line") return tiles_value(sight::line(tile_in(args, 0), tile_in(args, 2)));
    if (op == "visible") return tiles_value(sight::visible(map_, tile_in(args, 0), args.integer(2)));
    if (op == "reveal") return tiles_value(sight::reveal(revealed_, map_, tile_in(args, 0), args.integer(2)));
    if (op == "revealed") return tiles_value(revealed_);
    throw protocol::Unsupported(op);
  }

 private:
  WallMap map_;
  sight::Revealed revealed_;
};

}  // namespace

protocol::Binding sight_binding() { return protocol::bind<SightSession>("sight"); }

}  // namespace tycho::adapter
