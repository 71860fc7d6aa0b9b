#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "conformance/adapters/reference/grid.hpp"
#include "tycho/collide/space.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::adapter {

protocol::Value box_value(const std::optional<collide::Box>& box);
protocol::Value ladder_value(const std::optional<collide::Ladder>& ladder);
collide::Ladder ladder_from(const protocol::Value& value);

// A space built from its list of sources, with the lists and grids that its caller would own.
class GivenSpace {
 public:
  explicit GivenSpace(const std::vector<protocol::Value>& sources);
  // The space points into this.
  GivenSpace(const GivenSpace&) = delete;
  GivenSpace& operator=(const GivenSpace&) = delete;

  const collide::Space& space() const { return space_; }
  const collide::Tiles& tiles(int index);
  // The ops `replace` and `setTile`, with their arguments.
  void replace(const protocol::Value& args);
  void set_tile(const protocol::Value& args);

 private:
  struct Prop {
    std::optional<collide::Box> block;
    bool done;
  };
  struct GivenTiles {
    explicit GivenTiles(const protocol::Value& given);
    GivenGrid made;
    int layer;
    collide::Tiles tiles;
  };
  // Only the member of its kind is used.
  struct Source {
    std::string_view kind;
    std::vector<collide::Box> boxes;
    std::vector<Prop> props;
    std::vector<collide::Ellipse> ellipses;
    std::vector<collide::Way> ways;
    std::vector<collide::Ladder> ladders;
    std::optional<GivenTiles> tiles;
  };

  void add(const protocol::Value& given);
  Source& source(int index);
  GivenTiles& given_tiles(int index);
  static void set_items(Source& source, const std::vector<protocol::Value>& items);

  std::deque<Source> sources_;  // A deque never moves its items.
  collide::Space space_;
};

}  // namespace tycho::adapter
