#include "tycho/grid/grid.hpp"

#include <benchmark/benchmark.h>

#include <vector>

#include "tycho/common/random.hpp"

namespace tycho {
namespace {

// Each run visits side × side tiles of a sealed grid.
constexpr int side = 512;

grid::Grid sealed_grid(bool flat) {
  grid::Grid grid({.w = side, .h = side, .flat = flat, .layers = {{.name = "tiles"}}});
  grid.fill(0, {0, 0, side, side}, 1);
  grid.seal();
  return grid;
}

std::vector<Tile> tiles_to_visit(bool scattered) {
  std::vector<Tile> tiles;
  for (int index = 0; index < side * side; ++index) tiles.push_back({index % side, index / side});
  if (scattered) Random(1).shuffle(tiles);
  return tiles;
}

void read_tiles(benchmark::State& state, bool flat, bool scattered) {
  grid::Grid grid = sealed_grid(flat);
  const auto tiles = tiles_to_visit(scattered);
  while (state.KeepRunningBatch(std::ssize(tiles))) {
    for (const auto [x, y] : tiles) benchmark::DoNotOptimize(grid.get(0, x, y));
  }
}

// Every write is a change, and the dirty boxes are taken after each pass.
void write_tiles(benchmark::State& state, bool flat, bool scattered) {
  grid::Grid grid = sealed_grid(flat);
  const auto tiles = tiles_to_visit(scattered);
  for (int value = 2; state.KeepRunningBatch(std::ssize(tiles)); ++value) {
    for (const auto [x, y] : tiles) grid.set(0, x, y, value);
    benchmark::DoNotOptimize(grid.take_dirty());
  }
}

// The times are for one tile.
BENCHMARK_CAPTURE(read_tiles, , true, false)->Name("grid-get-flat/tycho");
BENCHMARK_CAPTURE(read_tiles, , false, false)->Name("grid-get-chunked/tycho");
BENCHMARK_CAPTURE(read_tiles, , false, true)->Name("grid-get-chunked-scattered/tycho");
BENCHMARK_CAPTURE(write_tiles, , true, false)->Name("grid-set-flat/tycho");
BENCHMARK_CAPTURE(write_tiles, , false, false)->Name("grid-set-chunked/tycho");
BENCHMARK_CAPTURE(write_tiles, , false, true)->Name("grid-set-chunked-scattered/tycho");

}  // namespace
}  // namespace tycho
