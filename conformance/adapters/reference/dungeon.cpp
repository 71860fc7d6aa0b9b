#include "conformance/adapters/reference/dungeon.hpp"

#include <numeric>

#include "conformance/adapters/reference/wall_map.hpp"
#include "tycho/dungeon/doors.hpp"
#include "tycho/dungeon/level.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using protocol::list;
using protocol::object;
using protocol::Value;

constexpr int max_random_numbers = 1 << 20;

// [dungeon.options.pairs]
template <typename Number>
dungeon::Range<Number> range_of(const char* name, const std::vector<Number>& ends) {
  if (ends.size() != 2) throw Refusal(std::string(name) + " must be [min, max]");
  return {ends[0], ends[1]};
}

std::vector<dungeon::HalfTile> points_from(const std::vector<Value>& pairs) {
  std::vector<dungeon::HalfTile> points;
  for (const Value& pair : pairs) points.push_back(dungeon::point_at(pair.number(0), pair.number(1)));
  return points;
}

Value edges_value(const std::vector<dungeon::Edge>& edges) {
  Value result = list();
  for (const dungeon::Edge edge : edges) result.push(list({edge.i, edge.j}));
  return result;
}

// [dungeon.level.shape]
Value level_value(const dungeon::Level& level) {
  Value rooms = list();
  for (const dungeon::Room& room : level.rooms) {
    rooms.push(object({{"x", room.x}, {"y", room.y}, {"w", room.w}, {"h", room.h}}));
  }
  return object({{"w", level.map.w()},
                 {"h", level.map.h()},
                 {"cells", level.map.cells()},
                 {"rooms", rooms},
                 {"edges", edges_value(level.edges)},
                 {"doors", walls::tiles_value(level.doors)},
                 {"start", walls::tile_value(level.start)}});
}

Value random_draw(Random& random, const Value& draw, int& numbers_left) {
  const std::string& name = draw.text(0);
  const int numbers = name == "shuffle" ? std::max(draw.integer(1), 0) : 1;
  if (numbers > numbers_left)
    throw Refusal("the random numbers are past the limit of " + std::to_string(max_random_numbers));
  numbers_left -= numbers;

  if (name == "state") return random.state();
  if (name == "next") return random.next();
  if (name == "fraction") return random.fraction();
  if (name == "below") return random.below(draw.integer(1));
  if (name == "between") return random.between(draw.integer(1), draw.integer(2));
  if (name != "shuffle") throw Refusal("the generator has no call named " + name);
  std::vector<int> items(numbers);
  std::iota(items.begin(), items.end(), 0);
  random.shuffle(items);
  return items;
}

Value random_draws(const Value& args) {
  const std::vector<int> keys = args.integers(1);
  Random random(walls::seed_from(args.whole(0)), keys);
  int numbers_left = max_random_numbers;
  Value answers = list();
  for (const Value& draw : args.list(2)) answers.push(random_draw(random, draw, numbers_left));
  return answers;
}

Value tree_value(const std::vector<dungeon::HalfTile>& points) {
  return edges_value(dungeon::spanning_tree(points, dungeon::delaunay(points)));
}

// Each call stands alone.
struct NoState {
  explicit NoState(const Value&) {}
};

protocol::OpTable<NoState> dungeon_ops() {
  using State = NoState&;
  using Args = const Value&;
  return {
      {"delaunay", [](State, Args a) { return edges_value(dungeon::delaunay(points_from(a.list(0)))); }},
      {"spanningTree", [](State, Args a) { return tree_value(points_from(a.list(0))); }},
      {"doorSites",
       [](State, Args a) {
         return walls::tiles_value(dungeon::door_sites(walls::map_from(a.integer(0), a.integer(1), a.list(2))));
       }},
      {"generate",
       [](State, Args a) {
         return level_value(dungeon::generate(walls::seed_from(a.whole(0)), dungeon_options(a[1])));
       }},
      {"random", [](State, Args a) { return random_draws(a); }},
  };
}

}  // namespace

dungeon::Options dungeon_options(const Value& value) {
  if (!value.is_null() && !value.is_object()) throw Refusal("options must be an object");
  dungeon::Options options;
  options.w = value.integer("w", options.w);
  options.h = value.integer("h", options.h);
  if (value.has("rooms")) options.rooms = range_of("rooms", value.integers("rooms"));
  if (value.has("side")) options.side = range_of("side", value.integers("side"));
  if (value.has("loops")) options.loops = range_of("loops", value.numbers("loops"));
  if (value.has("doors")) options.doors = range_of("doors", value.numbers("doors"));
  return options;
}

protocol::Binding dungeon_binding() { return protocol::bind("dungeon", dungeon_ops()); }

}  // namespace tycho::adapter
