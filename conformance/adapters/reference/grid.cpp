#include "conformance/adapters/reference/grid.hpp"

#include <array>
#include <map>
#include <utility>

#include "tycho/protocol/mix.hpp"
#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using protocol::object;
using protocol::Value;

constexpr std::size_t max_cells_answered = 1 << 24;

std::function<void(const grid::Chunk&)> chunk_maker(const Value& make) {
  if (make.is_null()) return {};
  return [seed = make.whole("seed"), kinds = make.integers("kinds")](const grid::Chunk& chunk) {
    for (std::size_t layer = 0; layer < std::min(kinds.size(), chunk.cells.size()); ++layer) {
      if (kinds[layer] <= 0) continue;
      for (int index = 0; index < chunk.side * chunk.side; ++index) {
        const std::uint32_t hash =
            protocol::mix(seed, layer, chunk.x0 + index % chunk.side, chunk.y0 + index / chunk.side);
        chunk.cells[layer].store(index, hash % kinds[layer]);
      }
    }
  };
}

// spec/protocol.md, "A game's own functions".
std::function<void(const grid::Chunk&)> chunk_maker_from_table(const std::vector<Value>& table) {
  constexpr int first_cell = 3;
  std::map<std::array<int, first_cell>, Value> rows;
  for (const Value& row : table) rows.try_emplace({row.integer(0), row.integer(1), row.integer(2)}, row);
  return [rows = std::move(rows)](const grid::Chunk& chunk) {
    for (int layer = 0; layer < std::ssize(chunk.cells); ++layer) {
      const auto row = rows.find({layer, chunk.cx, chunk.cy});
      if (row == rows.end()) continue;
      for (int index = 0; index < chunk.side * chunk.side; ++index)
        chunk.cells[layer].store(index, row->second.whole(first_cell + index));
    }
  };
}

grid::Options grid_options(const Value& given, std::vector<std::optional<grid::CellArray>>& arrays) {
  grid::Options options{.w = given.integer("w"), .h = given.integer("h"), .make = chunk_maker(given["make"])};
  if (given.has("makeTable")) options.make = chunk_maker_from_table(given.list("makeTable"));
  options.chunk = given.integer("chunk", options.chunk);
  options.flat = given.boolean("flat", options.flat);
  for (const Value& entry : given.list("layers")) {
    grid::Layer layer{.name = entry.text("name")};
    layer.bits = entry.integer("bits", layer.bits);
    layer.fill = entry.whole("fill", layer.fill);
    if (entry.has("edge")) layer.edge = entry.whole("edge");
    auto& array = arrays.emplace_back();
    if (entry.has("data")) {
      const auto& tiles = entry.list("data");
      layer.data = array.emplace(layer.bits, tiles.size(), 0).view();
      for (std::size_t index = 0; index < tiles.size(); ++index) layer.data->store(index, tiles[index].as_whole());
    }
    options.layers.push_back(std::move(layer));
  }
  return options;
}

void require_answerable(std::size_t cell_count) {
  if (cell_count > max_cells_answered) {
    throw Refusal(std::to_string(cell_count) + " cells are past the limit of " + std::to_string(max_cells_answered) +
                  " in one result");
  }
}

Value cells_value(const Cells& cells) {
  require_answerable(cells.size());
  std::vector<Value> tiles;
  tiles.reserve(cells.size());
  for (std::size_t index = 0; index < cells.size(); ++index) tiles.emplace_back(cells[index]);
  return tiles;
}

Value chunk_value(const grid::Chunk& chunk) {
  require_answerable(chunk.cells.size() * chunk.side * chunk.side);
  Value layers = protocol::list();
  for (const Cells& cells : chunk.cells) layers.push(cells_value(cells));
  return object({{"cx", chunk.cx}, {"cy", chunk.cy}, {"x0", chunk.x0}, {"y0", chunk.y0}, {"cells", layers}});
}

Value dirty_value(const std::vector<IntBox>& boxes) {
  Value result = protocol::list();
  for (const IntBox& box : boxes) result.push(object({{"x0", box.x0}, {"y0", box.y0}, {"x1", box.x1}, {"y1", box.y1}}));
  return result;
}

Value save_value(const grid::Save& save) {
  Value result = object();
  for (const grid::LayerChanges& changes : save) {
    require_answerable(changes.tiles.size() * 3);
    Value triples;
    for (const grid::Change& tile : changes.tiles) triples.push(tile.x).push(tile.y).push(tile.value);
    result.set(changes.layer, triples);
  }
  return result;
}

// [grid.save.apply] Numbers left over after the last whole triple are skipped.
grid::Save save_from(const Value& value) {
  grid::Save save;
  for (const auto& [name, triples] : value.members()) {
    save.push_back({name, {}});
    for (std::size_t at = 0; at + 2 < triples.items().size(); at += 3) {
      save.back().tiles.push_back({triples.coordinate(at), triples.coordinate(at + 1), triples.whole(at + 2)});
    }
  }
  return save;
}

struct GridState {
  explicit GridState(const Value& setup) : given(setup), made(setup) {}

  // The array of the layer args[0], which holds the index args[1].
  Cells callers_array(const Value& args) {
    const auto layer = static_cast<std::size_t>(args.integer(0));
    if (layer >= made.arrays.size() || !made.arrays[layer]) {
      throw Refusal("layer " + std::to_string(args.integer(0)) + " was given no data");
    }
    const Cells cells = made.arrays[layer]->view();
    if (static_cast<std::size_t>(args.integer(1)) >= cells.size()) {
      throw Refusal("index " + std::to_string(args.integer(1)) + " is outside the data");
    }
    return cells;
  }

  grid::Grid& grid() { return made.grid; }

  Value given;
  GivenGrid made;
};

protocol::OpTable<GridState> grid_ops() {
  using State = GridState&;
  using Args = const Value&;
  return {
      {"layer", [](State s, Args a) { return s.grid().layer(a.text(0)); }},
      {"get", [](State s, Args a) { return s.grid().get(a.integer(0), a.coordinate(1), a.coordinate(2)); }},
      {"set", [](State s, Args a) { return s.grid().set(a.integer(0), a.coordinate(1), a.coordinate(2), a.whole(3)); }},
      {"fill",
       [](State s, Args a) {
         s.grid().fill(a.integer(0), {a.coordinate(1), a.coordinate(2), a.coordinate(3), a.coordinate(4)}, a.whole(5));
       }},
      {"array", [](State s, Args a) { return cells_value(s.grid().array(a.integer(0))); }},
      {"has", [](State s, Args a) { return s.grid().has(a.coordinate(0), a.coordinate(1)); }},
      {"chunkAt", [](State s, Args a) { return chunk_value(s.grid().chunk_at(a.coordinate(0), a.coordinate(1))); }},
      {"takeDirty", [](State s, Args) { return dirty_value(s.grid().take_dirty()); }},
      {"seal", [](State s, Args) { s.grid().seal(); }},
      {"changes", [](State s, Args) { return save_value(s.grid().changes()); }},
      {"apply", [](State s, Args a) { s.grid().apply(save_from(a[0])); }},
      {"remake", [](State s, Args) { s.made = GivenGrid(s.given); }},
      {"poke", [](State s, Args a) { s.callers_array(a).store(a.integer(1), a.whole(2)); }},
      {"pokeArray",
       [](State s, Args a) {
         s.callers_array(a);  // Refuses a layer or an index that `poke` would.
         s.grid().array(a.integer(0)).store(a.integer(1), a.whole(2));
       }},
      {"peek", [](State s, Args a) { return s.callers_array(a)[a.integer(1)]; }},
  };
}

}  // namespace

GivenGrid::GivenGrid(const Value& given) : grid(grid_options(given, arrays)) {}

protocol::Binding grid_binding() { return protocol::bind("grid", grid_ops()); }

}  // namespace tycho::adapter
