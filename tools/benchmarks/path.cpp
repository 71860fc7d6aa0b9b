#include <benchmark/benchmark.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "conformance/modules/path/scenario.hpp"
#include "conformance/testing/support.hpp"
#include "tycho/path/astar.hpp"
#include "tycho/path/distances.hpp"

namespace tycho {
namespace {

using std::numbers::sqrt2;

constexpr std::size_t searches_per_map = 16;

// A Moving AI map, and scenarios spread evenly from its shortest to its longest.
struct Map {
  struct Search {
    Tile from, to;
    double length;
  };

  Size size;
  std::vector<std::uint8_t> cells;
  std::vector<Search> searches;

  bool open(Tile tile) const { return cells[size.index(tile)] == 0; }
  bool allows(Tile from, Tile to) const { return open(to) && open({from.x, to.y}) && open({to.x, from.y}); }
  Tile tile(int index) const { return {index % size.w, index / size.w}; }
};

std::optional<Map> load_map(benchmark::State& state, const std::string& name) {
  const auto folder = testing::outside_data("movingai");
  if (!folder) {
    state.SkipWithError("the Moving AI maps are not here: TYCHO_DATA must name a folder with movingai/ in it");
    return std::nullopt;
  }
  static std::map<std::string, Map> loaded;  // Loading works out every scenario's length.
  if (const auto known = loaded.find(name); known != loaded.end()) return known->second;
  const auto cases = conformance::load_scenarios(*folder / (name + ".map.scen")).cases;
  const conformance::Value& given = cases.front().given;
  const std::vector<int> cells = given.integers("cells");
  Map map{{given.integer("w"), given.integer("h")}, {cells.begin(), cells.end()}};
  std::vector<const conformance::Step*> steps;
  for (const conformance::Case& test : cases) {
    for (const conformance::Step& step : test.steps) steps.push_back(&step);
  }
  for (std::size_t index = 0; index < searches_per_map; ++index) {
    const conformance::Step& step = *steps[(2 * index + 1) * steps.size() / (2 * searches_per_map)];
    const conformance::Value& at = step.args;
    map.searches.push_back(
        {{at.integer(0), at.integer(1)}, {at.integer(2), at.integer(3)}, step.judge["path"].number("cost")});
  }
  return loaded.emplace(name, map).first->second;
}

class TychoFinder {
 public:
  explicit TychoFinder(const Map& map) : map_(map), search_(map.size, {.diag = sqrt2}) {}

  path::Walk find(Tile from, Tile to) {
    return search_.find(from, to, [this](Tile tile) { return map_.open(tile); }).value_or(path::Walk());
  }

 private:
  const Map& map_;
  path::AStar search_;
};

// Boost.Graph at its best: a packed graph built beforehand, and only the tiles that a search reached are reset.
class BoostFinder {
 public:
  explicit BoostFinder(const Map& map)
      : map_(map),
        graph_(graph_of(map)),
        previous_(map.cells.size()),
        cost_(map.cells.size(), endless),
        key_(map.cells.size(), endless),
        color_(map.cells.size(), boost::white_color) {}

  path::Walk find(Tile from, Tile to) {
    const Vertex start = map_.size.index(from), goal = map_.size.index(to);
    const auto estimate = [&](Vertex vertex) {
      const Tile tile = map_.tile(static_cast<int>(vertex));
      const int across = std::abs(tile.x - to.x), down = std::abs(tile.y - to.y);
      return across + down + (sqrt2 - 2) * std::min(across, down);
    };
    cost_[start] = 0;
    key_[start] = estimate(start);
    path::Walk walk;
    try {
      boost::astar_search_no_init(graph_, start, estimate, Visitor{{}, goal, &reached_}, previous_.data(), key_.data(),
                                  cost_.data(), get(&Edge::cost, graph_), color_.data(),
                                  get(boost::vertex_index, graph_), std::less<>(), std::plus<>(), endless, 0.0);
    } catch (const Arrived&) {
      for (Vertex at = goal; at != start; at = previous_[at]) walk.push_back(map_.tile(static_cast<int>(at)));
    }
    for (const Vertex vertex : reached_) {
      cost_[vertex] = key_[vertex] = endless;
      color_[vertex] = boost::white_color;
    }
    reached_.clear();
    return {walk.rbegin(), walk.rend()};
  }

 private:
  static constexpr double endless = std::numeric_limits<double>::max();
  struct Edge {
    double cost;
  };
  using Vertex = std::uint32_t;
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property, Vertex>;
  struct Arrived {};
  struct Visitor : boost::default_astar_visitor {
    Vertex goal;
    std::vector<Vertex>* reached;
    void discover_vertex(Vertex vertex, const Graph& /*graph*/) const { reached->push_back(vertex); }
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw Arrived();
    }
  };

  static Graph graph_of(const Map& map) {
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (int index = 0; index < std::ssize(map.cells); ++index) {
      const Tile from = map.tile(index);
      for (int around = 0; around < 9 && map.open(from); ++around) {
        const Tile to{from.x + around % 3 - 1, from.y + around / 3 - 1};
        if (to == from || !map.size.holds(to) || !map.allows(from, to)) continue;
        ends.emplace_back(index, map.size.index(to));
        edges.push_back({around % 2 == 0 ? sqrt2 : 1});
      }
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), static_cast<Vertex>(map.cells.size())};
  }

  const Map& map_;
  Graph graph_;
  std::vector<Vertex> previous_, reached_;
  std::vector<double> cost_, key_;
  std::vector<boost::default_color_type> color_;
};

// Through a callback, since libtcod's own maps cut corners.
class LibtcodFinder {
 public:
  explicit LibtcodFinder(Map& map)
      : path_(TCOD_path_new_using_function(map.size.w, map.size.h, step_cost, &map, sqrt2), TCOD_path_delete) {}

  path::Walk find(Tile from, Tile to) {
    TCOD_path_compute(path_.get(), from.x, from.y, to.x, to.y);
    path::Walk walk;
    for (Tile tile{}; TCOD_path_walk(path_.get(), &tile.x, &tile.y, false);) walk.push_back(tile);
    return walk;
  }

 private:
  static float step_cost(int x0, int y0, int x1, int y1, void* map) {
    return static_cast<const Map*>(map)->allows({x0, y0}, {x1, y1}) ? 1 : 0;
  }

  std::unique_ptr<TCOD_Path, decltype(&TCOD_path_delete)> path_;
};

double length_of(Tile at, const path::Walk& walk) {
  double length = 0;
  for (const Tile next : walk) {
    length += next.x != at.x && next.y != at.y ? sqrt2 : 1;
    at = next;
  }
  return length;
}

// The counter `cheapest` is the share of walks that have their published length.
template <typename Finder>
void find_walks(benchmark::State& state, const char* name) {
  auto map = load_map(state, name);
  if (!map) return;
  Finder finder(*map);
  double cheapest = 0;
  for (const auto& [from, to, length] : map->searches) {
    cheapest += std::abs(length_of(from, finder.find(from, to)) - length) <= 1e-5 * length ? 1 : 0;
  }
  state.counters["cheapest"] = cheapest / searches_per_map;
  while (state.KeepRunning()) {
    for (const Map::Search& search : map->searches) benchmark::DoNotOptimize(finder.find(search.from, search.to));
  }
}

void tycho_distances(benchmark::State& state, const char* name) {
  const auto map = load_map(state, name);
  if (!map) return;
  const std::vector<std::uint8_t> solid{0, 1};
  std::vector<std::int32_t> out(map->cells.size());
  while (state.KeepRunning()) {
    path::distances({map->size, map->cells, solid}, map->searches.back().from, out);
    benchmark::DoNotOptimize(out.data());
  }
}

void libtcod_distances(benchmark::State& state, const char* name) {
  const auto map = load_map(state, name);
  if (!map) return;
  const std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> tiles(TCOD_map_new(map->size.w, map->size.h),
                                                                    TCOD_map_delete);
  for (int index = 0; index < std::ssize(map->cells); ++index) {
    const Tile tile = map->tile(index);
    TCOD_map_set_properties(tiles.get(), tile.x, tile.y, true, map->open(tile));
  }
  // A diagonal cost of 0 allows only the four straight directions.
  const std::unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)> dijkstra(TCOD_dijkstra_new(tiles.get(), 0),
                                                                                 TCOD_dijkstra_delete);
  const Tile start = map->searches.back().from;
  while (state.KeepRunning()) TCOD_dijkstra_compute(dijkstra.get(), start.x, start.y);
}

void add(const std::string& work, const char* map, const char* who, void (*run)(benchmark::State&, const char*)) {
  benchmark::RegisterBenchmark((work + "/" + who + "/" + map).c_str(), run, map)->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  for (const char* map : {"den312d", "brc202d", "16room_000", "maze512-8-0", "random512-10-0", "Berlin_0_512"}) {
    add("astar", map, "tycho", find_walks<TychoFinder>);
    add("astar", map, "boost", find_walks<BoostFinder>);
    add("astar", map, "libtcod", find_walks<LibtcodFinder>);
  }
  for (const char* map : {"16room_000", "maze512-8-0", "random512-10-0", "Berlin_0_512"}) {
    add("distances", map, "tycho", tycho_distances);
    add("distances", map, "libtcod", libtcod_distances);
  }
  return true;
}();

}  // namespace
}  // namespace tycho
