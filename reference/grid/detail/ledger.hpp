#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "tycho/common/geometry.hpp"

namespace tycho::grid {

// Limits (spec/grid.md), on the dirty boxes and on the chunks whose seed values are kept.
inline constexpr std::size_t max_chunks_noted = 1 << 20;
inline constexpr std::size_t max_seed_values = 1 << 27;

// A grid's bookkeeping, by chunks: what to repaint, and which tiles differ from the seed. It holds no tiles.
class Ledger {
 public:
  // The side is a power of two.
  explicit Ledger(int chunk_side);
  // A copy's page would point into the original.
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  Ledger(Ledger&&) = default;
  Ledger& operator=(Ledger&&) = default;

  // Past a limit it throws Refusal, and notes nothing.
  void note_change(int layer, Tile tile, int before, int after);
  std::vector<IntBox> take_dirty();
  void seal();
  // In reading order.
  std::vector<Tile> changed_tiles(int layer) const;

 private:
  // A chunk's seed values in reading order, with `unchanged` for a tile that is not listed.
  using Seeds = std::vector<std::int32_t>;
  static constexpr std::int32_t unchanged = -1;

  // Where the latest change was noted. Neighbouring tiles are nearly always written together.
  struct Page {
    int layer;
    Tile chunk;
    IntBox* box;
    Seeds* seeds;  // Null before the seal.
  };

  Page open_page(int layer, Tile chunk, IntBox first_change);
  Seeds& seeds_of(int layer, Tile chunk);

  int side_, shift_;
  bool sealed_ = false;
  std::map<Tile, IntBox> dirty_;
  std::map<std::pair<int, Tile>, Seeds> seeds_;  // By layer and chunk.
  std::optional<Page> page_;
};

}  // namespace tycho::grid
