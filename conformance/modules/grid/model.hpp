#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// The oracle of `grid`: one plain array, made whole at once, and a log of changes. Dirty boxes and saves are worked
// out from the log when they are asked for. It is for small grids and calls that the spec defines.
class GridModel {
 public:
  struct Tile {
    int layer, y, x;  // In this order, so that tiles sort as a save lists them.
    auto operator<=>(const Tile&) const = default;
  };

  explicit GridModel(const Value& given);

  // Makes the call, and answers its one right result at lockstep.
  Value call(const std::string& op, const Value& args);

  int w() const { return w_; }
  int h() const { return h_; }
  int side() const { return side_; }
  bool flat() const { return flat_; }
  bool inside(int x, int y) const { return x >= 0 && y >= 0 && x < w_ && y < h_; }
  bool is_chunk(int cx, int cy) const { return inside(cx, cy) && cx <= (w_ - 1) / side_ && cy <= (h_ - 1) / side_; }
  int held(Tile tile) const { return cells_[index(tile)]; }
  // Of a tile that has changed since the seal.
  std::optional<int> seed_value(Tile tile) const;
  bool listed(Tile tile) const;
  // What the calls so far have run into, as a property's branches.
  const std::set<std::string>& branches() const { return branches_; }

 private:
  struct Change {
    int before, after;
  };

  const Value& layer(int index) const { return given_["layers"][index]; }
  std::size_t index(Tile tile) const { return (static_cast<std::size_t>(tile.layer) * h_ + tile.y) * w_ + tile.x; }
  int wrapped(int layer_index, std::int64_t value) const;
  int first_value(Tile tile) const;
  int layer_named(const std::string& name) const;
  void note(const char* branch, bool when = true);

  void remake();
  Value get(Tile tile);
  Value set(Tile tile, std::int64_t value);
  void fill(const Value& args);
  void apply(const Value& save);
  Value array(int layer_index) const;
  Value chunk_at(int cx, int cy);
  Value take_dirty();
  Value changes();

  Value given_;
  int w_, h_, side_;
  bool flat_, sealed_ = false;
  std::vector<int> cells_;
  std::set<std::pair<int, int>> touched_chunks_;
  std::vector<Tile> since_take_;
  std::map<Tile, std::vector<Change>> since_seal_;
  std::set<std::string> branches_;
};

}  // namespace tycho::conformance
