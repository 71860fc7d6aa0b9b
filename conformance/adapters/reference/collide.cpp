#include "conformance/adapters/reference/collide.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tycho/common/arithmetic.hpp"
#include "tycho/protocol/json.hpp"
#include "tycho/protocol/mix.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using collide::Box;
using collide::Ellipse;
using collide::Ladder;
using collide::Point;
using collide::Way;
using protocol::object;
using protocol::Value;

constexpr int max_tile_sources = 64;
constexpr double max_cells_in_space = 2.0 * grid::max_cells_held;

template <typename Shape>
Shape corners_from(const Value& value) {
  return {value.number("x0"), value.number("y0"), value.number("x1"), value.number("y1")};
}

Ellipse ellipse_from(const Value& value) {
  return {value.number("x"), value.number("y"), value.number("rx"), value.number("ry")};
}

Point point_in(const Value& args, int first) { return {args.number(first), args.number(first + 1)}; }

Box box_in(const Value& args, int first) {
  return {args.number(first), args.number(first + 1), args.number(first + 2), args.number(first + 3)};
}

collide::SolidTable table_from(const std::vector<int>& flags) {
  collide::SolidTable table;
  for (const int flag : flags) table.push_back(flag != 0);
  return table;
}

// A whole number modulo 2³².
std::uint32_t wrapped(double whole) {
  return std::isfinite(whole) ? static_cast<std::int64_t>(std::fmod(whole, 0x1p32)) : 0;
}

// spec/protocol.md, "Callbacks as data".
std::function<double(double, double)> noise_from(const Value& given) {
  if (given.is_null()) return {};
  const double scale = given.number("scale");
  if (scale <= 0) throw Refusal("a noise's scale must be over 0, not " + protocol::to_json(scale));
  return [seed = given.whole("seed"), scale](double x, double y) {
    using arithmetic::lerp;
    const double i = std::floor(x / scale), j = std::floor(y / scale);
    const double u = x / scale - i, v = y / scale - j;
    const auto n = [&](int right, int down) {
      return (protocol::mix(seed, 0, wrapped(i) + right, wrapped(j) + down) & 65535) / 32767.5 - 1;
    };
    return lerp(lerp(n(0, 0), n(1, 0), u), lerp(n(0, 1), n(1, 1), u), v);
  };
}

// spec/protocol.md, "A game's own functions".
std::function<double(double, double)> noise_from_table(const std::vector<Value>& table) {
  struct Sample {
    double x, y, value;
  };
  std::vector<Sample> samples;
  std::map<std::pair<double, double>, double> by_point;
  for (const Value& row : table) {
    const Sample& sample = samples.emplace_back(Sample{row.number(0), row.number(1), row.number(2)});
    by_point.try_emplace({sample.x, sample.y}, sample.value);
  }
  return [samples = std::move(samples), by_point = std::move(by_point)](double x, double y) {
    if (const auto exact = by_point.find({x, y}); exact != by_point.end()) return exact->second;
    const auto squared = [&](const Sample& at) { return (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y); };
    return samples.empty() ? 0 : std::ranges::min_element(samples, {}, squared)->value;
  };
}

collide::TileOptions tile_options(const Value& given) {
  collide::TileOptions options{.size = given.number("size"), .solid = table_from(given.integers("solid"))};
  if (given.has("smooth")) {
    const Value& asked = given["smooth"];
    collide::Smooth& smooth = options.smooth.emplace();
    smooth.noise = asked.has("noiseTable") ? noise_from_table(asked.list("noiseTable")) : noise_from(asked["noise"]);
    smooth.amp = asked.number("amp", smooth.amp);
    smooth.pinch = asked.number("pinch", smooth.pinch);
  }
  return options;
}

// Each grid keeps to its own limits. This keeps a few bytes of `given` from asking for many such grids.
void require_few_grids(const std::vector<Value>& sources) {
  int count = 0;
  double cells = 0;
  for (const Value& source : sources) {
    if (!source.has("tiles")) continue;
    const Value& grid = source["tiles"]["grid"];
    const double rim = std::max(32.0, grid.number("chunk", 0));
    const double most = (grid.number("w") + rim) * (grid.number("h") + rim) * grid.list("layers").size();
    cells += std::min<double>(most, grid::max_cells_held);
    if (++count > max_tile_sources || cells > max_cells_in_space) {
      throw Refusal("the space is past the limit of " + std::to_string(max_tile_sources) + " sources of tiles, with " +
                    std::to_string(max_cells_in_space) + " cells in all");
    }
  }
}

Value ray_value(const std::optional<collide::RayHit>& hit) {
  if (!hit) return {};
  Value result = object({{"t", hit->t}, {"x", hit->point.x}, {"y", hit->point.y}});
  if (const auto* box = std::get_if<Box>(&hit->solid)) return result.set("box", box_value(*box));
  if (const auto* round = std::get_if<Ellipse>(&hit->solid)) {
    return result.set("ellipse", object({{"x", round->x}, {"y", round->y}, {"rx", round->rx}, {"ry", round->ry}}));
  }
  const auto& tile = std::get<collide::Square>(hit->solid);
  return result.set("tile", object({{"x", tile.column}, {"y", tile.row}, {"v", tile.value}}));
}

struct CollideState : GivenSpace {
  explicit CollideState(const Value& given) : GivenSpace(given.list("space")) {}
};

bool tiles_at(CollideState& state, const Value& args) {
  const collide::Tiles& tiles = state.tiles(args.integer(0));
  return args.has(3) ? tiles.at(point_in(args, 1), table_from(args.integers(3))) : tiles.at(point_in(args, 1));
}

protocol::OpTable<CollideState> collide_ops() {
  using State = CollideState&;
  using Args = const Value&;
  return {
      {"hits", [](State s, Args a) { return box_value(s.space().hits(box_in(a, 0))); }},
      {"solidAt", [](State s, Args a) { return s.space().solid_at(point_in(a, 0)); }},
      {"inTiles", [](State s, Args a) { return s.space().in_tiles(point_in(a, 0)); }},
      {"circleHits", [](State s, Args a) { return s.space().circle_hits(point_in(a, 0), a.number(2)); }},
      {"circleDepth", [](State s, Args a) { return s.space().circle_depth(point_in(a, 0), a.number(2)); }},
      {"way", [](State s, Args a) { return s.space().way(a.number(0), a.number(1), a.number(2)); }},
      {"ladderAt",
       [](State s, Args a) { return ladder_value(s.space().ladder_at(a.number(0), a.number(1), a.number(2))); }},
      {"ray",
       [](State s, Args a) {
         return ray_value(s.space().ray(point_in(a, 0), point_in(a, 2), a.number(4, collide::default_ray_step)));
       }},
      {"tiles.at", tiles_at},
      {"tiles.tileAt", [](State s, Args a) { return s.tiles(a.integer(0)).tile_at(point_in(a, 1)).value; }},
      {"tiles.box", [](State s, Args a) { return box_value(s.tiles(a.integer(0)).box(box_in(a, 1))); }},
      {"replace", &GivenSpace::replace},
      {"setTile", &GivenSpace::set_tile},
      {"useFunctions", [](State s, Args) { s.use_functions(); }},
      {"chain", [](State s, Args) { return s.chain(); }},
  };
}

// A bad item leaves the list as it was.
template <typename Item>
void assign(std::vector<Item>& list, const std::vector<Value>& items, Item (*read)(const Value&)) {
  std::vector<Item> fresh;
  for (const Value& item : items) fresh.push_back(read(item));
  list = std::move(fresh);
}

}  // namespace

Value box_value(const std::optional<Box>& box) {
  if (!box) return {};
  return object({{"x0", box->x0}, {"y0", box->y0}, {"x1", box->x1}, {"y1", box->y1}});
}

Value ladder_value(const std::optional<Ladder>& ladder) {
  if (!ladder) return {};
  return object({{"x", ladder->x}, {"y0", ladder->y0}, {"y1", ladder->y1}});
}

Ladder ladder_from(const Value& value) { return {value.number("x"), value.number("y0"), value.number("y1")}; }

GivenSpace::GivenTiles::GivenTiles(const Value& given)
    : made(given["grid"]), layer(given.integer("layer")), tiles(made.grid, layer, tile_options(given)) {}

GivenSpace::GivenSpace(const std::vector<Value>& sources) {
  require_few_grids(sources);
  for (const Value& given : sources) {
    read_source(given);
    add(sources_.back());
  }
}

void GivenSpace::read_source(const Value& given) {
  Source& added = sources_.emplace_back();
  for (const char* kind : {"boxes", "props", "bounds", "ellipses", "ways", "ladders", "tiles"}) {
    if (given.has(kind)) added.kind = kind;
  }
  if (added.kind.empty()) {
    throw Refusal("source " + std::to_string(sources_.size() - 1) +
                  " has none of boxes, props, bounds, ellipses, ways, ladders and tiles");
  }
  if (added.kind == "bounds") {
    added.left = given["bounds"].number(0);
    added.right = given["bounds"].number(1);
  } else if (added.kind == "tiles") {
    added.tiles.emplace(given["tiles"]);
  } else {
    set_items(added, given.list(added.kind));
  }
  if (added.kind == "ladders") added.reach = given.number("reach", collide::default_ladder_reach);
}

collide::Space& GivenSpace::add(const Source& source) {
  const auto live = [this]<typename Item>(const std::vector<Item>& list) {
    return uses_functions_ ? collide::Live<Item>([&list] { return std::span(list); }) : collide::Live<Item>(list);
  };
  if (source.kind == "bounds") return space_.bounds(source.left, source.right);
  if (source.tiles) return space_.tiles(source.tiles->tiles);
  if (source.kind == "boxes") return space_.boxes(live(source.boxes));
  if (source.kind == "ellipses") return space_.ellipses(live(source.ellipses));
  if (source.kind == "ways") return space_.ways(live(source.ways));
  if (source.kind == "ladders") return space_.ladders(live(source.ladders), source.reach);
  return space_.boxes(live(source.props), [](const Prop& prop) { return prop.done ? std::nullopt : prop.block; });
}

bool GivenSpace::chain() {
  space_.clear();
  bool chains = true;
  for (const Source& source : sources_) chains &= &add(source) == &space_;
  return chains;
}

void GivenSpace::use_functions() {
  uses_functions_ = true;
  chain();
}

void GivenSpace::set_items(Source& source, const std::vector<Value>& items) {
  if (source.kind == "boxes") return assign(source.boxes, items, corners_from<Box>);
  if (source.kind == "ellipses") return assign(source.ellipses, items, ellipse_from);
  if (source.kind == "ways") return assign(source.ways, items, corners_from<Way>);
  if (source.kind == "ladders") return assign(source.ladders, items, ladder_from);
  if (source.kind != "props") throw Refusal("bounds and tiles have no list to replace");
  assign<Prop>(source.props, items, [](const Value& item) {
    Prop prop{.done = item.boolean("done", false)};
    if (item.has("block")) prop.block = corners_from<Box>(item["block"]);
    return prop;
  });
}

GivenSpace::Source& GivenSpace::source(int index) {
  if (static_cast<std::size_t>(index) >= sources_.size()) throw Refusal("there is no source " + std::to_string(index));
  return sources_[index];
}

GivenSpace::GivenTiles& GivenSpace::given_tiles(int index) {
  std::optional<GivenTiles>& found = source(index).tiles;
  if (!found) throw Refusal("source " + std::to_string(index) + " is not tiles");
  return *found;
}

const collide::Tiles& GivenSpace::tiles(int index) { return given_tiles(index).tiles; }

void GivenSpace::replace(const Value& args) { set_items(source(args.integer(0)), args.list(1)); }

void GivenSpace::set_tile(const Value& args) {
  GivenTiles& target = given_tiles(args.integer(0));
  target.made.grid.set(target.layer, args.coordinate(1), args.coordinate(2), args.whole(3));
}

protocol::Binding collide_binding() { return protocol::bind("collide", collide_ops()); }

}  // namespace tycho::adapter
