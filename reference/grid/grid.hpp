#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tycho/common/wall_map.hpp"
#include "tycho/grid/detail/cell_array.hpp"
#include "tycho/grid/detail/ledger.hpp"

namespace tycho::grid {

// Limits (spec/grid.md).
inline constexpr int max_side = 1 << 24;
inline constexpr int max_chunk_side = 1 << 11;
inline constexpr int max_layers = 64;
inline constexpr std::int64_t max_cells_held = 1 << 28;
inline constexpr std::int64_t max_chunks_held = 1 << 18;
inline constexpr std::int64_t max_tiles_filled = 1 << 25;

struct Layer {
  std::string name;
  int bits = 8;
  std::int64_t fill = 0;
  std::optional<std::int64_t> edge;  // The fill when left out.
  std::optional<Cells> data;         // The caller's w × h tiles. They are not copied, and must outlive the grid.
};

struct Chunk {
  int cx, cy;
  int x0, y0;  // Its first tile.
  int side;
  std::vector<Cells> cells;  // side × side for each layer.
};

struct Options {
  int w = 0, h = 0;
  int chunk = 0;  // 0 is the default side, 32.
  bool flat = false;
  std::vector<Layer> layers;
  std::function<void(const Chunk&)> make;  // Writes a new chunk's cells.
};

// A flat grid on the map's own cells, with one layer, "walls", and wall outside it. The map must outlive the grid.
Options over(WallMap& map);

struct Change {
  int x, y;
  std::int64_t value;
  bool operator==(const Change&) const = default;
};

struct LayerChanges {
  std::string layer;
  std::vector<Change> tiles;
  bool operator==(const LayerChanges&) const = default;
};

using Save = std::vector<LayerChanges>;

// w × h tiles in layers (spec/grid.md). Reading can make a chunk, so `get` is not const. Throws Refusal.
class Grid {
 public:
  explicit Grid(Options options);
  // A copy's views would point into the original.
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  Grid(Grid&&) = default;
  Grid& operator=(Grid&&) = default;

  int width() const { return w_; }
  int height() const { return h_; }
  Size size() const { return {w_, h_}; }
  int layer_count() const { return static_cast<int>(layers_.size()); }
  int layer(std::string_view name) const;

  // What `get` answers outside the grid.
  std::int64_t edge(int layer) const;
  std::int64_t get(int layer, int x, int y);
  // False outside the grid.
  bool set(int layer, int x, int y, std::int64_t value);
  void fill(int layer, IntBox box, std::int64_t value);

  // A layer as a map, flat or chunked. A grid by itself is its first layer, with every value but 0 a wall.
  MapView view(int layer, Marks solid = all_but_zero(), Marks avoid = {});
  operator MapView() { return view(0); }

  // Flat grids only.
  Cells array(int layer);
  bool has(int cx, int cy) const;
  // Chunked grids only. The chunk lives as long as the grid.
  const Chunk& chunk_at(int cx, int cy);

  std::vector<IntBox> take_dirty() { return ledger_.take_dirty(); }
  void seal() { ledger_.seal(); }
  Save changes();
  void apply(const Save& save);

 private:
  struct Slot {
    const Cells& cells;
    std::size_t index;
  };

  bool inside(int x, int y) const { return x >= 0 && y >= 0 && x < w_ && y < h_; }
  bool chunk_inside(int cx, int cy) const;
  std::optional<int> find_layer(std::string_view name) const;
  const Layer& checked_layer(int layer) const;
  Cells allocate(const Layer& layer, std::int64_t count);
  const Chunk& make_chunk(int cx, int cy);
  Slot locate(int layer, int x, int y);

  int w_, h_, side_;
  bool flat_;
  std::vector<Layer> layers_;
  std::function<void(const Chunk&)> make_;
  std::vector<CellArray> storage_;
  std::unordered_map<std::uint64_t, Chunk> chunks_;
  const Chunk* latest_chunk_ = nullptr;  // Neighbouring tiles are nearly always read together.
  Ledger ledger_;
};

}  // namespace tycho::grid
