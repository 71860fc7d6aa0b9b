#include "tycho/grid/ledger.hpp"

#include <algorithm>

namespace tycho::grid {

void Ledger::note_change(int layer, Position tile, int before, int after) {
  const Position chunk{tile.x / side_, tile.y / side_};

  // [grid.dirty.bounds] The far edges are exclusive, so a lone tile is a 1 × 1 box.
  const Box own{tile.x, tile.y, tile.x + 1, tile.y + 1};
  Box& box = dirty_.try_emplace(chunk, own).first->second;
  box = {std::min(box.x0, own.x0), std::min(box.y0, own.y0), std::max(box.x1, own.x1), std::max(box.y1, own.y1)};

  // [grid.save.unsealed] [grid.save.seed]
  if (!sealed_) return;
  Seeds& seeds = seeds_[layer].try_emplace(chunk, side_ * side_, unchanged).first->second;
  std::int32_t& seed = seeds[tile.y % side_ * side_ + tile.x % side_];
  if (seed == unchanged) seed = before;
  if (seed == after) seed = unchanged;
}

// [grid.dirty.order] [grid.dirty.take]
std::vector<Box> Ledger::take_dirty() {
  std::vector<Box> boxes;
  for (const auto& [chunk, box] : dirty_) boxes.push_back(box);
  dirty_.clear();
  return boxes;
}

// [grid.save.seal]
void Ledger::seal() {
  sealed_ = true;
  for (auto& layer : seeds_) layer.clear();
}

// [grid.save.order]
std::vector<Position> Ledger::changed_tiles(int layer) const {
  std::vector<Position> tiles;
  for (const auto& [chunk, seeds] : seeds_[layer]) {
    for (int index = 0; index < side_ * side_; ++index) {
      if (seeds[index] != unchanged)
        tiles.push_back({chunk.x * side_ + index % side_, chunk.y * side_ + index / side_});
    }
  }
  std::sort(tiles.begin(), tiles.end());
  return tiles;
}

}  // namespace tycho::grid
