#include "tycho/grid/grid.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "tycho/common/refusal.hpp"

namespace tycho::grid {
namespace {

using std::to_string;

std::string pair_text(int a, int b) { return "(" + to_string(a) + ", " + to_string(b) + ")"; }

void require_at_most(std::int64_t count, std::int64_t limit, const char* what) {
  if (count > limit)
    throw Refusal(std::string(what) + ": " + to_string(count) + " is past the limit of " + to_string(limit));
}

// [grid.chunk.side] [grid.refuse.chunk-side]
int chunk_side(int asked) {
  if (asked == 0) return 32;
  if (asked < 0 || !std::has_single_bit(static_cast<unsigned>(asked))) {
    throw Refusal("chunk must be a positive power of two, not " + to_string(asked));
  }
  require_at_most(asked, max_chunk_side, "chunk");
  return asked;
}

void validate(const Layer& layer, std::int64_t tile_count) {
  const std::string name = "layer \"" + layer.name + "\"";
  if (layer.bits != 8 && layer.bits != 16) throw Refusal(name + ": bits must be 8 or 16, not " + to_string(layer.bits));
  if (!layer.data) return;
  if (layer.data->bits() != layer.bits)
    throw Refusal(name + ": data must have " + to_string(layer.bits) + " bits a tile");
  // [grid.flat.data-size]
  if (std::cmp_not_equal(layer.data->size(), tile_count)) {
    throw Refusal(name + ": data holds " + to_string(layer.data->size()) + " tiles, not " + to_string(tile_count));
  }
}

std::uint64_t chunk_key(int cx, int cy) {
  return static_cast<std::uint64_t>(cy) << 32 | static_cast<std::uint32_t>(cx);
}

}  // namespace

Options over(WallMap& map) {
  return {.w = map.w(), .h = map.h(), .flat = true, .layers = {{.name = "walls", .edge = 1, .data = map.array()}}};
}

Grid::Grid(Options options)
    : w_(options.w),
      h_(options.h),
      side_(chunk_side(options.chunk)),
      flat_(options.flat),
      layers_(std::move(options.layers)),
      make_(std::move(options.make)),
      ledger_(side_) {
  if (w_ < 0 || h_ < 0) throw Refusal("a grid's size cannot be negative: " + pair_text(w_, h_));
  require_at_most(std::max(w_, h_), max_side, "a grid's side");
  require_at_most(layer_count(), max_layers, "layers");
  const std::int64_t tile_count = std::int64_t{w_} * h_;
  for (const Layer& layer : layers_) {
    validate(layer, tile_count);
    if (layer.data) flat_ = true;  // [grid.flat.when]
  }
  if (!flat_) return;

  // [grid.flat.data] Only a layer that brought no array gets one.
  require_at_most(tile_count * layer_count(), max_cells_held, "cells in a flat grid");
  for (Layer& layer : layers_) {
    if (!layer.data) layer.data = allocate(layer, tile_count);
  }
}

// [grid.layer.fill]
Cells Grid::allocate(const Layer& layer, std::int64_t count) {
  return storage_.emplace_back(layer.bits, count, layer.fill).view();
}

std::optional<int> Grid::find_layer(std::string_view name) const {
  const auto found = std::ranges::find(layers_, name, &Layer::name);
  if (found == layers_.end()) return std::nullopt;
  return static_cast<int>(found - layers_.begin());
}

// [grid.layer.name] [grid.refuse.calls]
int Grid::layer(std::string_view name) const {
  if (const auto index = find_layer(name)) return *index;
  throw Refusal("there is no layer named \"" + std::string(name) + "\"");
}

// [grid.layer.index]
const Layer& Grid::checked_layer(int layer) const {
  if (layer < 0 || layer >= layer_count()) throw Refusal("there is no layer " + to_string(layer));
  return layers_[layer];
}

// [grid.chunk.touch] Reaching a tile makes its chunk. [grid.refuse.no-trace] So the layer is checked first.
Grid::Slot Grid::locate(int layer, int x, int y) {
  const Layer& found = checked_layer(layer);
  if (flat_) return {*found.data, static_cast<std::size_t>(y) * w_ + x};
  const int shift = std::countr_zero(static_cast<unsigned>(side_));
  const int cx = x >> shift, cy = y >> shift;
  if (!latest_chunk_ || latest_chunk_->cx != cx || latest_chunk_->cy != cy) latest_chunk_ = &chunk_at(cx, cy);
  const Chunk& chunk = *latest_chunk_;
  return {chunk.cells[layer], static_cast<std::size_t>((y - chunk.y0) * side_ + (x - chunk.x0))};
}

// [grid.get.edge]
std::int64_t Grid::edge(int layer) const {
  const Layer& found = checked_layer(layer);
  return found.edge.value_or(found.fill);
}

// [grid.get.inside]
std::int64_t Grid::get(int layer, int x, int y) {
  if (!inside(x, y)) return edge(layer);
  const Slot slot = locate(layer, x, y);
  return slot.cells[slot.index];
}

// [grid.set.result] [grid.set.change]
bool Grid::set(int layer, int x, int y, std::int64_t value) {
  if (!inside(x, y)) return false;
  const Slot slot = locate(layer, x, y);
  const int before = slot.cells[slot.index], after = slot.cells.wrapped(value);
  if (after != before) ledger_.note_change(layer, {x, y}, before, after);
  slot.cells.store(slot.index, after);
  return true;
}

// [grid.fill.rectangle]
void Grid::fill(int layer, IntBox box, std::int64_t value) {
  const IntBox cut{std::max(box.x0, 0), std::max(box.y0, 0), std::min(box.x1, w_), std::min(box.y1, h_)};
  if (cut.x1 <= cut.x0 || cut.y1 <= cut.y0) return;
  const auto chunks_across = [this](int from, int to) -> std::int64_t { return (to - 1) / side_ - from / side_ + 1; };
  const std::int64_t chunk_count = chunks_across(cut.x0, cut.x1) * chunks_across(cut.y0, cut.y1);
  require_at_most(chunk_count, max_chunks_held, "chunks under one fill");
  require_at_most(chunk_count * side_ * side_, max_tiles_filled, "tiles in the chunks under one fill");
  for (int y = cut.y0; y < cut.y1; ++y) {
    for (int x = cut.x0; x < cut.x1; ++x) set(layer, x, y, value);
  }
}

// [grid.flat.array] [grid.flat.own-array] [grid.refuse.calls]
MapView Grid::view(int layer, Marks solid, Marks avoid) {
  if (const Layer& viewed = checked_layer(layer); flat_) return {size(), *viewed.data, solid, avoid};
  const MapView::Reader read = [this, layer](Tile tile) { return static_cast<int>(get(layer, tile.x, tile.y)); };
  return {size(), read, solid, avoid};
}

Cells Grid::array(int layer) {
  if (!flat_) throw Refusal("a chunked grid has no array");
  return *checked_layer(layer).data;
}

bool Grid::chunk_inside(int cx, int cy) const {
  return cx >= 0 && cy >= 0 && cx < (w_ + side_ - 1) / side_ && cy < (h_ + side_ - 1) / side_;
}

// [grid.chunk.has] [grid.flat.chunks]
bool Grid::has(int cx, int cy) const { return chunk_inside(cx, cy) && (flat_ || chunks_.contains(chunk_key(cx, cy))); }

// [grid.chunk.at] [grid.chunk.outside] [grid.refuse.calls]
const Chunk& Grid::chunk_at(int cx, int cy) {
  if (flat_) throw Refusal("a flat grid has no chunks");
  if (!chunk_inside(cx, cy)) throw Refusal("chunk " + pair_text(cx, cy) + " is outside the grid");
  const auto found = chunks_.find(chunk_key(cx, cy));
  return found != chunks_.end() ? found->second : make_chunk(cx, cy);
}

// [grid.chunk.make] The maker writes the cells directly, so the ledger never hears of it.
const Chunk& Grid::make_chunk(int cx, int cy) {
  const auto chunk_count = static_cast<std::int64_t>(chunks_.size()) + 1;
  require_at_most(chunk_count, max_chunks_held, "chunks made");
  require_at_most(chunk_count * side_ * side_ * layer_count(), max_cells_held, "cells in the chunks made");
  Chunk& chunk = chunks_[chunk_key(cx, cy)] = {cx, cy, cx * side_, cy * side_, side_, {}};
  for (const Layer& layer : layers_) chunk.cells.push_back(allocate(layer, side_ * side_));
  if (make_) make_(chunk);
  return chunk;
}

// [grid.save.changes]
Save Grid::changes() {
  Save save;
  for (int layer = 0; layer < layer_count(); ++layer) {
    std::vector<Change> tiles;
    for (const Tile tile : ledger_.changed_tiles(layer)) tiles.push_back({tile.x, tile.y, get(layer, tile.x, tile.y)});
    if (!tiles.empty()) save.push_back({layers_[layer].name, std::move(tiles)});
  }
  return save;
}

// [grid.save.apply] [grid.save.round-trip]
void Grid::apply(const Save& save) {
  for (const LayerChanges& changes : save) {
    const auto layer = find_layer(changes.layer);
    if (!layer) continue;
    for (const Change& tile : changes.tiles) set(*layer, tile.x, tile.y, tile.value);
  }
}

}  // namespace tycho::grid
