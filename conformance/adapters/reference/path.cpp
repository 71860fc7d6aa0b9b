#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "tycho/path/astar.hpp"
#include "tycho/path/distances.hpp"
#include "tycho/path/routes.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using protocol::Value;

Tile tile_at(const Value& args, int index) { return {args.integer(index), args.integer(index + 1)}; }

Value tile_value(Tile tile) { return protocol::list({tile.x, tile.y}); }

// Marks of 0 to 255 reach the library as they are, and any other stays a mark.
std::vector<std::uint8_t> marks_of(const std::vector<double>& numbers) {
  std::vector<std::uint8_t> marks;
  marks.reserve(numbers.size());
  for (const double number : numbers)
    marks.push_back(number == 0 ? 0 : static_cast<std::uint8_t>(std::clamp(number, 1.0, 255.0)));
  return marks;
}

// What a game would hold: the tiles, and the two callbacks over them.
class GivenMap {
 public:
  explicit GivenMap(const Value& given)
      : size_(path::checked({given.integer("w"), given.integer("h")})),
        solid_(marks_of(given.numbers("solid"))),
        options_{.cap = given.integer("cap", 0), .diag = given.number("diag", 0)} {
    require_one_a_tile("cells", given.list("cells").size(), size_);
    cells_.reserve(size_.area());
    for (const Value& item : given.list("cells")) {
      const int cell = item.as_integer();
      if (cell < 0 || cell > std::numeric_limits<std::uint16_t>::max()) {
        throw Refusal("cells holds " + std::to_string(cell) + ", which does not fit in 16 bits");
      }
      cells_.push_back(static_cast<std::uint16_t>(cell));
    }
    if (given.has("costs")) costs_ = given.numbers("costs");
    if (given.has("level") || given.has("climb")) {
      level_ = given.numbers("level");
      climb_ = given.number("climb");
      require_one_a_tile("level", level_.size(), size_);
    }
    if (!given.has("costTable")) return;
    for (const Value& row : given.list("costTable"))
      cost_table_.try_emplace({row.integer(0), row.integer(1), row.integer(2), row.integer(3)}, row.number(4));
  }

  Value distances(const Value& args) const {
    std::vector<std::uint8_t> avoid;
    if (args.has(2)) {
      avoid = marks_of(args.numbers(2));
      require_one_a_tile("avoid", avoid.size(), size_);
    }
    const MapView map{size_, cells_, solid_, avoid};
    const Tile start = tile_at(args, 0);
    if (!args.has(3)) return path::distances(map, start);
    const int bits = args.integer(3);
    if (bits == 16) return into_used_array<std::int16_t>(map, start);
    if (bits == 32) return into_used_array<std::int32_t>(map, start);
    throw Refusal("bits must be 16 or 32, not " + std::to_string(bits));
  }

  Value near(const Value& args) const {
    const auto walkable = [this](Tile tile) { return is_walkable(tile); };
    const auto tile = path::near(size_, tile_at(args, 0), walkable, args.integer(2, path::default_range));
    return tile ? tile_value(*tile) : Value();
  }

  Value find(const Value& args) {
    const auto walkable = [this](Tile tile) { return is_walkable(tile); };
    const auto cost = [this](Tile to, Tile from) { return step_cost(to, from); };
    const Tile start = tile_at(args, 0), goal = tile_at(args, 2);
    if (!search_) {
      options_.least_cost = least_step_cost();
      search_.emplace(size_, options_);
    }
    const auto walk = search_->find(start, goal, walkable, cost, args.integer(4, path::default_range));
    if (!walk) return {};
    Value tiles;
    for (const Tile tile : *walk) tiles.push(tile_value(tile));
    return tiles;
  }

 private:
  template <typename Distance>
  Value into_used_array(const MapView& map, Tile start) const {
    constexpr Distance left_over = 12345;
    std::vector<Distance> out(size_.area(), left_over);
    path::distances(map, start, out);
    return out;
  }

  // [path.map.walkable]
  bool is_walkable(Tile tile) const {
    const std::size_t value = cells_[size_.index(tile)];
    return value >= solid_.size() || solid_[value] == 0;
  }

  // [path.find.cost]
  double step_cost(Tile to, Tile from) const {
    if (const auto row = cost_table_.find({to.x, to.y, from.x, from.y}); row != cost_table_.end()) return row->second;
    const std::size_t value = cells_[size_.index(to)];
    if (costs_ && value >= costs_->size()) throw Refusal("costs has no cost for the value " + std::to_string(value));
    const double flat = costs_ ? (*costs_)[value] : path::UnitCost{}(to, from);
    return level_.empty() ? flat : flat + climb_ * std::abs(level_[size_.index(to)] - level_[size_.index(from)]);
  }

  // [path.find.any-cost] Never over 1, so that ordinary maps keep the estimate by which a cap is counted.
  double least_step_cost() const {
    double least = 1;
    for (const auto& [step, cost] : cost_table_) least = std::min(least, cost);
    if (!costs_ && level_.empty()) return least;
    for (int index = 0; index < std::ssize(cells_); ++index) {
      const Tile to{index % size_.w, index / size_.w};
      if (!is_walkable(to) || (costs_ && cells_[index] >= costs_->size())) continue;
      for (int way = 0; way < 9; ++way) {
        const Tile from{to.x + way % 3 - 1, to.y + way / 3 - 1};
        if (from != to && size_.holds(from) && is_walkable(from)) least = std::min(least, step_cost(to, from));
      }
    }
    return least;
  }

  Size size_;
  std::vector<std::uint16_t> cells_;
  std::vector<std::uint8_t> solid_;
  std::optional<std::vector<double>> costs_;
  std::vector<double> level_;
  double climb_ = 0;
  std::map<std::array<int, 4>, double> cost_table_;
  path::SearchOptions options_;
  std::optional<path::AStar> search_;  // Made for the first `find`.
};

struct PathState {
  explicit PathState(const Value& given) {
    if (given.has("w") || given.has("h") || given.has("cells")) given_map.emplace(given);
  }

  GivenMap& map() {
    if (!given_map) throw Refusal("the case was given no map");
    return *given_map;
  }

  void link(const Value& args) {
    std::optional<Value> leg;
    if (args.has(3)) leg = args[3];
    routes.link(args.text(0), args.text(1), args.number(2), leg,
                args.boolean(4, false) ? path::Ways::one : path::Ways::both);
  }

  Value route(const Value& args) const {
    const auto found = routes.route(args.text(0), args.text(1));
    if (!found) return {};
    return protocol::object({{"cost", found->cost}, {"places", found->places}, {"legs", found->legs}});
  }

  std::optional<GivenMap> given_map;
  path::Routes<Value> routes;
};

protocol::OpTable<PathState> path_ops() {
  using State = PathState&;
  using Args = const Value&;
  return {
      {"distances", [](State s, Args a) { return s.map().distances(a); }},
      {"near", [](State s, Args a) { return s.map().near(a); }},
      {"find", [](State s, Args a) { return s.map().find(a); }},
      {"link", &PathState::link},
      {"route", &PathState::route},
  };
}

}  // namespace

protocol::Binding path_binding() { return protocol::bind("path", path_ops()); }

}  // namespace tycho::adapter
