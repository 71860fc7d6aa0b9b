#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "tycho/common/map_view.hpp"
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

// Finds cheapest walks, in eight directions (spec/path.md). It keeps 16 bytes a tile between searches and clears only
// the tiles that the last search reached, so a search costs only what it visits. The map may change between searches.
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
    begin_search(*start, *goal);
    while (taken_count_ < cap_ && !open_.empty()) {  // [path.find.cap]
      const Origin origin = origin_at(open_.pop());
      if (origin.cost == settled) continue;
      costs_[origin.index] = settled;
      taken_[taken_count_++] = static_cast<std::uint32_t>(origin.index);
      if (origin.tile == goal_) return walk_back(*start);  // [path.find.cheapest]
      try_steps(origin, walkable, cost);
    }
    return std::nullopt;  // [path.find.none]
  }

  // The same over the floor of a `MapView`, a `WallMap` or a `grid::Grid`. Refuses a map of another size.
  template <StepCost Cost = UnitCost>
  std::optional<Walk> find(Tile from, Tile to, const MapView& map, const Cost& cost = {}, int snap = default_range) {
    return find(from, to, detail::floor_of(map, size_), cost, snap);
  }

 private:
  // The cost of a tile that has been taken: no step improves on it.
  static constexpr double settled = -std::numeric_limits<double>::infinity();
  static constexpr double unseen = std::numeric_limits<double>::infinity();

  // The tile being taken, with what each step from it needs.
  struct Origin {
    Tile tile;
    std::ptrdiff_t index, map_width;
    double cost;
  };
  Origin origin_at(Tile tile) const {
    const auto index = static_cast<std::ptrdiff_t>(size_.index(tile));
    return {tile, index, size_.w, costs_[index]};
  }

  // [path.find.walk]
  void try_steps(const Origin& origin, const Walkable auto& walkable, const StepCost auto& cost) {
    const Tile from = origin.tile;
    const bool north = from.y > 0 && try_step<0, -1>(origin, walkable, cost);
    const bool west = from.x > 0 && try_step<-1, 0>(origin, walkable, cost);
    const bool east = from.x + 1 < size_.w && try_step<1, 0>(origin, walkable, cost);
    const bool south = from.y + 1 < size_.h && try_step<0, 1>(origin, walkable, cost);
    // [path.find.corners]
    if (north && west) try_step<-1, -1>(origin, walkable, cost);
    if (north && east) try_step<1, -1>(origin, walkable, cost);
    if (south && west) try_step<-1, 1>(origin, walkable, cost);
    if (south && east) try_step<1, 1>(origin, walkable, cost);
  }

  // [path.find.cost] Returns whether the tile is walkable. As a template it is compiled once for each direction.
  template <int dx, int dy, StepCost Cost>
  bool try_step(const Origin& origin, const Walkable auto& walkable, const Cost& cost) {
    const Tile from = origin.tile, to = from + Tile{dx, dy};
    if (!walkable(to)) return false;
    const double straight = cost(to, from);
    // `find` has checked a unit cost once.
    if (!std::same_as<Cost, UnitCost> && !(straight >= least_cost_)) refuse_step(to, from, straight);
    const double total = origin.cost + (dx != 0 && dy != 0 ? straight * diag_ : straight);
    const std::ptrdiff_t index = origin.index + dy * origin.map_width + dx;
    if (total * (1 + rounding) < costs_[index]) {
      open_.push(total + estimate(to), to);
      costs_[index] = total;
      previous_[index] = static_cast<std::uint32_t>(origin.index);
    }
    return true;
  }

  double estimate(Tile tile) const {
    const double across = std::fabs(tile.x - goal_.x), down = std::fabs(tile.y - goal_.y);
    return (across + down) * per_tile_ + per_corner_ * std::min(across, down);
  }

  void begin_search(Tile start, Tile goal);
  Walk walk_back(Tile start) const;
  [[noreturn]] void refuse_step(Tile to, Tile from, double cost) const;

  Size size_;
  int cap_;
  double diag_, least_cost_;
  double per_tile_, per_corner_;  // The estimate's terms.

  Tile goal_;
  std::vector<double> costs_;            // By tile: the least found so far, from the start.
  std::vector<std::uint32_t> previous_;  // By tile: the index of the tile before it, on that walk.
  std::vector<std::uint32_t> taken_;     // Begins with the indices of the tiles taken.
  int taken_count_ = 0;
  Frontier open_;
};

}  // namespace tycho::path
