#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "conformance/adapters/reference/grid.hpp"
#include "tycho/collide/space.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::adapter {

protocol::Value box_value(const std::optional<Box>& box);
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
  // The ops `chain` and `useFunctions`.
  bool chain();
  void use_functions();

 private:
  struct Prop {
    std::optional<Box> block;
    bool done;
  };
  struct GivenTiles {
    explicit GivenTiles(const protocol::Value& given);
    GivenGrid made;
    int layer;
    collide::Tiles tiles;
  };
  // Only the members of its kind are used.
  struct Source {
    std::string_view kind;
    double left = 0, right = 0, reach = 0;
    std::vector<Box> boxes;
    std::vector<Prop> props;
    std::vector<collide::Ellipse> ellipses;
    std::vector<collide::Way> ways;
    std::vector<collide::Ladder> ladders;
    std::optional<GivenTiles> tiles;
  };

  void read_source(const protocol::Value& given);
  // Answers what the adder does.
  collide::Space& add(const Source& source);
  Source& source(int index);
  GivenTiles& given_tiles(int index);
  static void set_items(Source& source, const std::vector<protocol::Value>& items);

  std::deque<Source> sources_;  // A deque never moves its items.
  collide::Space space_;
  bool uses_functions_ = false;
};

}  // namespace tycho::adapter
