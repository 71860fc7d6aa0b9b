#include "conformance/modules/path/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>
#include <utility>

namespace tycho::conformance::path {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::int64_t ring_of(Tile tile, Tile centre) {
  return std::max(std::abs(std::int64_t{tile.x} - centre.x), std::abs(std::int64_t{tile.y} - centre.y));
}

}  // namespace

Terrain::Terrain(const Value& given)
    : w_(given.integer("w")),
      h_(given.integer("h")),
      cells_(given["cells"]),
      solid_(given["solid"]),
      costs_(given["costs"]),
      level_(given["level"]),
      climb_(given.number("climb", 0)),
      diag_(given.number("diag", 0) == 0 ? 1.414 : given.number("diag")) {
  if (w_ < 0 || h_ < 0 || std::cmp_not_equal(cells_.size(), std::int64_t{w_} * h_)) {
    throw BadValue("the case's cells are not w × h numbers");
  }
  if (!given.has("costTable")) return;
  for (const Value& row : given.list("costTable")) {
    const Tile to = tile_in(row, 0), from = tile_in(row, 2);
    if (inside(from) && inside(to)) tabled_costs_.try_emplace({index(from), index(to)}, row.number(4));
  }
}

bool Terrain::walkable(Tile tile) const { return inside(tile) && solid_.number(value(tile), 0) == 0; }

std::optional<Fault> Terrain::step_fault(Tile from, Tile to) const {
  if (!inside(to)) return Fault{"path.find.walk", "leaves the map"};
  if (from == to) return Fault{"path.find.walk", "stays where it is"};
  if (ring_of(to, from) != 1) return Fault{"path.find.walk", "jumps to a tile that is no neighbour"};
  if (!walkable(to)) return Fault{"path.find.walk", "goes onto a solid tile"};
  for (const Tile beside : {Tile{to.x, from.y}, Tile{from.x, to.y}}) {
    if (!walkable(beside)) return Fault{"path.find.corners", "cuts the corner of the solid tile " + beside.text()};
  }
  return std::nullopt;
}

std::vector<Tile> Terrain::steps_from(Tile from) const {
  std::vector<Tile> tiles;
  for (int y = from.y - 1; y <= from.y + 1; ++y) {
    for (int x = from.x - 1; x <= from.x + 1; ++x) {
      if (Tile{x, y} != from && walkable({x, y}) && walkable({x, from.y}) && walkable({from.x, y}))
        tiles.push_back({x, y});
    }
  }
  return tiles;
}

double Terrain::step_cost(Tile from, Tile to) const {
  double cost = 1;
  if (const auto tabled = tabled_costs_.find({index(from), index(to)}); tabled != tabled_costs_.end()) {
    cost = tabled->second;
  } else {
    if (has_costs()) cost = costs_.number(value(to));
    if (!level_.is_null()) cost += climb_ * std::abs(level_.number(index(to)) - level_.number(index(from)));
  }
  return from.x != to.x && from.y != to.y ? cost * diag_ : cost;
}

double Terrain::estimate(Tile from, Tile goal) const {
  const auto [shorter, longer] = std::minmax({std::abs(from.x - goal.x), std::abs(from.y - goal.y)});
  return longer - shorter + diag_ * shorter;
}

bool Terrain::estimate_holds() const {
  for (std::size_t value = 0; value < costs_.size(); ++value) {
    if (solid_.number(value, 0) == 0 && costs_.number(value) < 1) return false;
  }
  if (std::ranges::any_of(tabled_costs_, [](const auto& step) { return step.second < 1; })) return false;
  return climb_ >= 0 && diag_ >= 1 && diag_ <= 2;
}

std::optional<Tile> Terrain::nearest(Tile centre, const Value& range) const {
  if (walkable(centre)) return centre;
  std::optional<Tile> best;
  for (int at = 0; at < w_ * h_; ++at) {
    if (walkable(tile(at)) && (!best || ring_of(tile(at), centre) < ring_of(*best, centre))) best = tile(at);
  }
  return best && ring_of(*best, centre) <= (range.is_null() ? 7 : range.as_whole()) ? best : std::nullopt;
}

Survey::Survey(const Terrain& terrain, Tile start, Tile goal)
    : terrain_(terrain),
      start_(start),
      goal_(goal),
      least_(terrain.w() * terrain.h(), endless),
      previous_(least_.size()) {
  if (!terrain.inside(start) || !terrain.inside(goal)) throw BadValue("the judge's tiles are outside the map");
  std::vector<bool> is_settled(least_.size());
  least_[terrain.index(start)] = 0;
  std::set<std::pair<double, int>> open{{0, terrain.index(start)}};
  while (!open.empty() && open.begin()->first <= least_[terrain.index(goal)] * (1 + cost_tolerance)) {
    const int at = open.extract(open.begin()).value().second;
    settled_.push_back(at);
    is_settled[at] = true;
    if (terrain.tile(at) == goal) continue;
    for (const Tile tile : terrain.steps_from(terrain.tile(at))) {
      const int next = terrain.index(tile);
      const double cost = least_[at] + terrain.step_cost(terrain.tile(at), tile);
      if (is_settled[next] || !(cost < least_[next])) continue;
      open.erase({least_[next], next});
      open.emplace(least_[next] = cost, next);
      previous_[next] = at;
    }
  }
}

std::optional<double> Survey::cost() const {
  const double least = least_[terrain_.index(goal_)];
  return least < endless ? std::optional(least) : std::nullopt;
}

std::vector<Tile> Survey::cheapest_walk() const {
  std::vector<Tile> walk;
  if (!cost()) return walk;
  for (int at = terrain_.index(goal_); at != terrain_.index(start_); at = previous_[at])
    walk.push_back(terrain_.tile(at));
  std::reverse(walk.begin(), walk.end());
  return walk;
}

// Every tile with a key under the goal's is taken. So is the rest of one cheapest walk, which may be the shortest rest.
int Survey::fewest_taken() const {
  const double goal_key = least_[terrain_.index(goal_)], slack = goal_key * cost_tolerance;
  const auto is_under = [&](int at) { return key(at) < goal_key - slack; };
  std::vector<int> others(least_.size(), static_cast<int>(least_.size()));  // On the way to a tile, itself included.
  others[terrain_.index(start_)] = is_under(terrain_.index(start_)) ? 0 : 1;
  for (const int at : settled_) {
    for (const Tile tile : terrain_.steps_from(terrain_.tile(at))) {
      const int next = terrain_.index(tile);
      if (least_[at] + terrain_.step_cost(terrain_.tile(at), tile) > least_[next] + slack) continue;
      others[next] = std::min(others[next], others[at] + (is_under(next) ? 0 : 1));
    }
  }
  return static_cast<int>(std::count_if(settled_.begin(), settled_.end(), is_under)) + others[terrain_.index(goal_)];
}

// No tile with a key over the goal's is taken.
int Survey::most_taken() const {
  const double bound = least_[terrain_.index(goal_)] * (1 + cost_tolerance);
  return static_cast<int>(std::count_if(settled_.begin(), settled_.end(), [&](int at) { return key(at) <= bound; }));
}

Findable findable(const Value& given, const Value& args, Level level) {
  const Terrain terrain(given);
  Findable found{terrain.nearest(tile_in(args, 0), args[4]), terrain.nearest(tile_in(args, 2), args[4])};
  if (!found.from || !found.to) return found;
  const Survey survey(terrain, *found.from, *found.to);
  found.cost = survey.cost();
  if (!found.cost) return found;
  const int cap = found.from == found.to ? 0 : given.integer("cap", 0);
  found.may_be_walk = true;
  if (cap == 0) {
    found.may_be_null = false;
  } else if (!terrain.estimate_holds()) {
    found.may_be_null = cap / generous_cap < terrain.w() * terrain.h();
  } else if (level == Level::lockstep) {
    found.may_be_walk = cap >= survey.fewest_taken();
    found.may_be_null = cap < survey.most_taken();
  } else {
    found.may_be_walk = cap >= survey.fewest_taken() - 2;  // The start and the goal need not count.
    found.may_be_null = cap / generous_cap < survey.most_taken();
  }
  return found;
}

std::vector<int> steps_to_each_tile(const Terrain& terrain, Tile start, const Value& avoid) {
  std::vector<int> steps(static_cast<std::size_t>(terrain.w()) * terrain.h(), -1);
  if (!terrain.inside(start)) return steps;
  steps[terrain.index(start)] = 0;
  for (std::set<std::pair<int, int>> lowered{{0, terrain.index(start)}}; !lowered.empty();) {
    const auto [here, at] = lowered.extract(lowered.begin()).value();
    for (const Tile way : {Tile{-1, 0}, Tile{1, 0}, Tile{0, -1}, Tile{0, 1}}) {
      const Tile beside = terrain.tile(at) + way;
      if (!terrain.walkable(beside) || avoid.number(terrain.index(beside), 0) != 0) continue;
      int& there = steps[terrain.index(beside)];
      if (there < 0 || there > here + 1) lowered.emplace(there = here + 1, terrain.index(beside));
    }
  }
  return steps;
}

Value Findable::judge() const {
  if (!may_be_walk || !from || !to || from == to) return {};
  Value walk = object({{"from", from->value()}, {"to", to->value()}, {"cost", cost}});
  if (may_be_null) walk.set("orNull", true);
  return object({{"path", walk}});
}

}  // namespace tycho::conformance::path
