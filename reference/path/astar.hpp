#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <vector>

#include "tycho/common/refusal.hpp"
#include "tycho/path/detail/frontier.hpp"
#include "tycho/path/limits.hpp"
#include "tycho/path/near.hpp"

namespace tycho::path {

// What a straight step onto the first tile from the second costs: `least_cost` or more.
template <typename Function>
concept StepCost = std::is_invocable_r_v<double, const Function&, Tile, Tile>;

struct UnitCost {
  double operator()(Tile /*to*/, Tile /*from*/) const { return 1; }
};

// The tiles after the start, ending on the goal.
using Walk = std::vector<Tile>;

struct SearchOptions {
  int cap = 0;            // The most tiles that one search takes. 0 is no limit.
  double diag = 0;        // A diagonal step's factor. 0 is 1.414.
  double least_cost = 1;  // No step costs less. 0 is always true, but the higher it is, the fewer tiles are taken.
};

// Finds cheapest walks, eight ways round (spec/path.md). It keeps 16 bytes a tile between searches and never clears
// them, so a search costs only what it visits. The map may change between searches.
class AStar {
 public:
  explicit AStar(Size size, SearchOptions options = {});

  // Empty where there is no walk, or none within the cap. Refuses a step that it finds to cost under `least_cost`.
  template <StepCost Cost = UnitCost>
  std::optional<Walk> find(Tile from, Tile to, const Walkable auto& walkable, const Cost& cost = {},
                           int snap = default_range) {
    // [path.find.snap]
    const std::optional<Tile> start = near(size_, from, walkable, snap), goal = near(size_, to, walkable, snap);
    if (!start || !goal) return std::nullopt;
    if (start == goal) return Walk{*goal};  // [path.find.same-tile]

    if (std::same_as<Cost, UnitCost> && least_cost_ > 1)
      throw Refusal("with no cost given, least_cost can be 1 at most");
    begin_search(*start);
    for (int taken = 0; taken < cap_ && !open_.empty();) {  // [path.find.cap]
      const Tile tile = open_.pop();
      if (visit(tile).cost == settled) continue;
      ++taken;
      if (tile == *goal) return walk_back(*start, *goal);  // [path.find.cheapest]
      take(tile, *goal, walkable, cost);
    }
    return std::nullopt;  // [path.find.none]
  }

 private:
  struct Visit {
    double cost;           // The least found so far, from the start.
    std::uint32_t search;  // The rest is left over from an earlier search unless this is the present one.
    std::int8_t dx, dy;    // The step that led here.
  };
  // The cost of a tile that has been taken: no step improves on it.
  static constexpr double settled = -std::numeric_limits<double>::infinity();
  static constexpr double unseen = std::numeric_limits<double>::infinity();

  Visit& visit(Tile tile) { return visits_[size_.index(tile)]; }
  void begin_search(Tile start);
  Walk walk_back(Tile start, Tile goal);

  [[noreturn]] void refuse_step(Tile to, Tile from, double cost) const;

  double estimate(Tile tile, Tile goal) const {
    const int across = std::abs(tile.x - goal.x), down = std::abs(tile.y - goal.y);
    return (across + down) * per_tile_ + per_corner_ * std::min(across, down);
  }

  // Settles a tile, and offers each step from it. Flattening makes each step's direction a constant.
  [[gnu::flatten]] void take(Tile from, Tile goal, const Walkable auto& walkable, const StepCost auto& cost) {
    const double so_far = visit(from).cost;
    visit(from).cost = settled;
    constexpr bool unit_cost = std::same_as<decltype(cost), const UnitCost&>;  // `find` has checked it once.

    // [path.find.cost] Answers whether the tile is walkable.
    const auto step = [&](std::int8_t dx, std::int8_t dy, double factor) {
      const Tile to{from.x + dx, from.y + dy};
      if (!walkable(to)) return false;
      const double straight = cost(to, from);
      if (!unit_cost && !(straight >= least_cost_)) refuse_step(to, from, straight);
      Visit& known = visit(to);
      const double total = so_far + straight * factor;
      if (total * (1 + rounding) < (known.search == search_ ? known.cost : unseen)) {
        known = {total, search_, dx, dy};
        open_.push(total + estimate(to, goal), to);
      }
      return true;
    };

    // [path.find.walk]
    const bool north = from.y > 0 && step(0, -1, 1);
    const bool west = from.x > 0 && step(-1, 0, 1);
    const bool east = from.x + 1 < size_.w && step(1, 0, 1);
    const bool south = from.y + 1 < size_.h && step(0, 1, 1);
    // [path.find.corners]
    if (north && west) step(-1, -1, diag_);
    if (north && east) step(1, -1, diag_);
    if (south && west) step(-1, 1, diag_);
    if (south && east) step(1, 1, diag_);
  }

  Size size_;
  int cap_;
  double diag_, least_cost_;
  double per_tile_, per_corner_;  // The estimate's terms.
  std::vector<Visit> visits_;
  std::uint32_t search_ = 0;
  Frontier open_;
};

}  // namespace tycho::path
