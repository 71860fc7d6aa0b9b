#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "tycho/grid/grid.hpp"

// Aimed at what the wire cannot ask: a maker of any kind, values past 2⁵³, and a grid that is moved between writes.
namespace tycho::grid {
namespace {

// Both ends included, whatever size RapidCheck has grown to.
int any_from(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

constexpr std::array<const char*, 2> names{"narrow", "wide"};
constexpr std::array<std::int64_t, 2> masks{0xFF, 0xFFFF};

// The oracle: each layer as one plain array.
struct World {
  int w, h;
  std::array<std::vector<std::int64_t>, 2> tiles;

  void set(int layer, int x, int y, std::int64_t value) {
    if (x >= 0 && y >= 0 && x < w && y < h) tiles[layer][y * w + x] = value & masks[layer];
  }

  Save differences_from(const World& seed) const {
    Save save;
    for (int layer = 0; layer < 2; ++layer) {
      LayerChanges changes{names[layer], {}};
      for (int at = 0; at < w * h; ++at) {
        if (tiles[layer][at] != seed.tiles[layer][at]) changes.tiles.push_back({at % w, at / w, tiles[layer][at]});
      }
      if (!changes.tiles.empty()) save.push_back(changes);
    }
    return save;
  }
};

// The seed's world, flat or in chunks of any side, sealed.
Grid any_grid_of(const World& seed) {
  const auto make = [&seed](const Chunk& chunk) {
    for (int at = 0; at < chunk.side * chunk.side; ++at) {
      const int x = chunk.x0 + at % chunk.side, y = chunk.y0 + at / chunk.side;
      if (x >= seed.w || y >= seed.h) continue;
      for (int layer = 0; layer < 2; ++layer) chunk.cells[layer].store(at, seed.tiles[layer][y * seed.w + x]);
    }
  };
  const bool flat = *rc::gen::arbitrary<bool>();
  Grid grid({seed.w, seed.h, 1 << any_from(0, 4), flat, {{.name = names[0]}, {.name = names[1], .bits = 16}}, make});
  for (int at = 0; flat && at < seed.w * seed.h; ++at) {
    for (int layer = 0; layer < 2; ++layer) grid.set(layer, at % seed.w, at / seed.w, seed.tiles[layer][at]);
  }
  grid.seal();
  return grid;
}

// [grid.save.round-trip] [grid.save.changes] [grid.save.seed] [grid.save.order]
RC_GTEST_PROP(GridProperty, ASaveIsTheDifferenceFromTheSeedAndLoadsIntoAnyLayout, ()) {
  World seed{any_from(1, 12), any_from(1, 12), {}};
  for (auto& layer : seed.tiles) {
    layer = *rc::gen::container<std::vector<std::int64_t>>(seed.w * seed.h, rc::gen::element<std::int64_t>(0, 1, 255));
  }
  World now = seed;
  Grid played = any_grid_of(seed);
  using Limits = std::numeric_limits<std::int64_t>;
  for (int writes = any_from(0, 25); writes > 0; --writes) {
    const int layer = any_from(0, 1), x = any_from(-1, seed.w), y = any_from(-1, seed.h);
    const IntBox box{x, y, x + any_from(0, 5), y + any_from(0, 5)};
    const auto value = *rc::gen::element<std::int64_t>(0, 1, 255, 257, -1, Limits::min() + 1, Limits::max());
    played.fill(layer, box, value);
    for (int row = box.y0; row < box.y1; ++row) {
      for (int column = box.x0; column < box.x1; ++column) now.set(layer, column, row, value);
    }
    if (any_from(0, 4) == 4) played.take_dirty();
    if (any_from(0, 4) == 4) played = Grid(std::move(played));
  }
  const Save save = played.changes();
  RC_ASSERT(save == now.differences_from(seed));

  Grid loaded = any_grid_of(seed);
  loaded.apply(save);
  RC_ASSERT(loaded.changes() == save);
  for (int at = 0; at < seed.w * seed.h; ++at) {
    for (int layer = 0; layer < 2; ++layer)
      RC_ASSERT(loaded.get(layer, at % seed.w, at / seed.w) == now.tiles[layer][at]);
  }
}

}  // namespace
}  // namespace tycho::grid
