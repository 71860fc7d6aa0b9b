#include "tycho/grid/detail/ledger.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::grid {

Ledger::Ledger(int chunk_side) : side_(chunk_side), shift_(std::countr_zero(static_cast<unsigned>(chunk_side))) {}

Ledger::Page Ledger::open_page(int layer, Tile chunk, IntBox first_change) {
  if (dirty_.size() >= max_chunks_noted && !dirty_.contains(chunk)) {
    throw Refusal("the limit of " + std::to_string(max_chunks_noted) + " dirty boxes is reached");
  }
  Seeds* seeds = sealed_ ? &seeds_of(layer, chunk) : nullptr;
  return {layer, chunk, &dirty_.try_emplace(chunk, first_change).first->second, seeds};
}

Ledger::Seeds& Ledger::seeds_of(int layer, Tile chunk) {
  if (const auto found = seeds_.find({layer, chunk}); found != seeds_.end()) return found->second;
  const std::size_t tile_count = static_cast<std::size_t>(side_) * side_;
  const std::size_t limit = std::min(max_chunks_noted, max_seed_values / tile_count);
  if (seeds_.size() >= limit) {
    throw Refusal("the limit of " + std::to_string(limit) + " chunks changed since the seal is reached");
  }
  return seeds_.try_emplace({layer, chunk}, tile_count, unchanged).first->second;
}

void Ledger::note_change(int layer, Tile tile, int before, int after) {
  const Tile chunk{tile.x >> shift_, tile.y >> shift_};

  // [grid.dirty.bounds] The far edges are exclusive, so a lone tile is a 1 × 1 box.
  const IntBox own{tile.x, tile.y, tile.x + 1, tile.y + 1};
  if (!page_ || page_->layer != layer || page_->chunk != chunk) page_ = open_page(layer, chunk, own);
  IntBox& box = *page_->box;
  box = {std::min(box.x0, own.x0), std::min(box.y0, own.y0), std::max(box.x1, own.x1), std::max(box.y1, own.y1)};

  // [grid.save.unsealed] [grid.save.seed]
  if (!sealed_) return;
  std::int32_t& seed = (*page_->seeds)[(tile.y - chunk.y * side_) * side_ + (tile.x - chunk.x * side_)];
  if (seed == unchanged) seed = before;
  if (seed == after) seed = unchanged;
}

// [grid.dirty.order] [grid.dirty.take]
std::vector<IntBox> Ledger::take_dirty() {
  std::vector<IntBox> boxes;
  for (const auto& [chunk, box] : dirty_) boxes.push_back(box);
  dirty_.clear();
  page_.reset();
  return boxes;
}

// [grid.save.seal]
void Ledger::seal() {
  sealed_ = true;
  seeds_.clear();
  page_.reset();
}

// [grid.save.order]
std::vector<Tile> Ledger::changed_tiles(int layer) const {
  std::vector<Tile> tiles;
  for (const auto& [key, seeds] : seeds_) {
    const auto [its_layer, chunk] = key;
    if (its_layer != layer) continue;
    for (int index = 0; index < side_ * side_; ++index) {
      if (seeds[index] != unchanged)
        tiles.push_back({chunk.x * side_ + index % side_, chunk.y * side_ + index / side_});
    }
  }
  std::sort(tiles.begin(), tiles.end());
  return tiles;
}

}  // namespace tycho::grid
