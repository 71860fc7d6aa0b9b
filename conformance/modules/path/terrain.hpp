#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "conformance/modules/common/tiles.hpp"

// The module `path` as its judge and its oracles see it. Nothing here is quick, or shared with the reference.
namespace tycho::conformance::path {

// Walks' costs and search keys that differ by less than this share are alike.
inline constexpr double cost_tolerance = 1e-6;

// [path.find.cap] A search may count a tile each time that a neighbour opens it.
inline constexpr int generous_cap = 8;

using tiles::Tile;

// Unlike the sums of other modules, those here have room for any 32-bit tile that an implementation answers.
inline Tile tile_in(const Value& numbers, int first = 0) {
  return {numbers.integer(first), numbers.integer(first + 1)};
}

struct Fault {
  std::string rule, message;
};

// A case's map. It reads the `given` in place, which must outlive it.
class Terrain {
 public:
  explicit Terrain(const Value& given);

  int w() const { return w_; }
  int h() const { return h_; }
  int index(Tile tile) const { return tile.y * w_ + tile.x; }
  Tile tile(int index) const { return {index % w_, index / w_}; }
  bool inside(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < w_ && tile.y < h_; }
  int value(Tile tile) const { return cells_.integer(index(tile)); }
  bool walkable(Tile tile) const;
  bool has_costs() const { return !costs_.is_null(); }

  // Why one may not step from one tile to the other.
  std::optional<Fault> step_fault(Tile from, Tile to) const;
  // The tiles one legal step away.
  std::vector<Tile> steps_from(Tile from) const;
  double step_cost(Tile from, Tile to) const;
  double estimate(Tile from, Tile goal) const;
  // False where a step may cost under 1, or `diag` is outside 1 to 2.
  bool estimate_holds() const;
  // What `near` answers; `range` may be null.
  std::optional<Tile> nearest(Tile centre, const Value& range) const;

 private:
  int w_, h_;
  const Value &cells_, &solid_, &costs_, &level_;
  double climb_, diag_;
  std::map<std::pair<int, int>, double> tabled_costs_;  // By the indexes of a step's first tile and its second.
};

// Dijkstra's algorithm from the start, out to the goal's cost. No walk goes on from the goal.
class Survey {
 public:
  Survey(const Terrain& terrain, Tile start, Tile goal);

  // Empty where there is no walk.
  std::optional<double> cost() const;
  std::vector<Tile> cheapest_walk() const;
  // The fewest and the most tiles that A* takes to reach the goal, however its ties fall.
  int fewest_taken() const;
  int most_taken() const;

 private:
  double key(int index) const { return least_[index] + terrain_.estimate(terrain_.tile(index), goal_); }

  const Terrain& terrain_;
  Tile start_, goal_;
  std::vector<double> least_;
  std::vector<int> previous_, settled_;  // The latter in order of cost.
};

// All the right answers to a call of `find`.
struct Findable {
  std::optional<Tile> from, to;  // After snapping.
  std::optional<double> cost;    // Of a cheapest walk, cap or no cap.
  bool may_be_walk = false, may_be_null = true;

  // Null where only one answer is right: null, or the one tile.
  Value judge() const;
};
Findable findable(const Value& given, const Value& args, Level level);

inline const char* cap_rule(Level level) { return level == Level::must ? "path.find.cap" : "path.find.cap-exact"; }

// What `distances` answers, in numbers of any size.
std::vector<int> steps_to_each_tile(const Terrain& terrain, Tile start, const Value& avoid);

// The judges `path` and `distances`.
void judge_walk(Trial& trial, std::size_t step, const Value& parameters);
void judge_distances(Trial& trial, std::size_t step, const Value& parameters);
std::optional<TileSketch> sketch(const Case& test, const Finding& finding, const Value& got);

}  // namespace tycho::conformance::path
