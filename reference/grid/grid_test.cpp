#include "tycho/grid/grid.hpp"

#include <gtest/gtest.h>

#include "tycho/common/refusal.hpp"

// The case files pin the rules. These tests are for what only C++ callers can see, and for the limits.
namespace tycho::grid {
namespace {

template <typename Call>
std::string refusal_of(Call call) {
  try {
    call();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "no refusal";
}

TEST(Grid, SharesItsCellsWithTheMapThatItIsOver) {
  WallMap map(2, 1, {0, 1});
  Grid grid(over(map));
  EXPECT_EQ(grid.get(0, 1, 0), 1);
  EXPECT_EQ(grid.get(0, -1, 0), 1);
  grid.set(0, 1, 0, 0);
  EXPECT_TRUE(map.is_floor({1, 0}));
}

TEST(Grid, IsViewedAsAMapThatFollowsIt) {
  const std::vector<std::uint8_t> only_one{0, 1};
  for (const bool flat : {true, false}) {
    Grid grid({.w = 70, .h = 40, .flat = flat, .layers = {{.name = "walls", .bits = 16}, {.name = "water"}}});
    const MapView walls = grid, water = grid.view(1, only_one);
    grid.set(0, 65, 33, 256);
    grid.set(1, 2, 3, 1);
    grid.set(1, 3, 3, 2);
    EXPECT_TRUE(walls.is_wall({65, 33}) && walls.is_floor({2, 3}) && walls.is_wall({70, 0}));
    EXPECT_TRUE(water.is_wall({2, 3}) && water.is_floor({3, 3}) && water.is_floor({65, 33}));
    EXPECT_THROW(grid.view(2), Refusal);
  }
}

TEST(Grid, WrapsTheCallersArrayWithoutACopy) {
  std::vector<std::uint16_t> tiles(6, 300);
  Grid grid({.w = 3, .h = 2, .layers = {{.name = "t", .bits = 16, .data = Cells(tiles)}}});
  grid.set(0, 2, 1, -1);
  tiles[1] = 7;
  EXPECT_EQ(tiles[5], 65535);
  EXPECT_EQ(grid.get(0, 1, 0), 7);
}

TEST(Grid, RefusesAnArrayOfTheWrongWidth) {
  std::vector<std::uint16_t> tiles(1);
  EXPECT_EQ(refusal_of([&] { Grid({.w = 1, .h = 1, .layers = {{.name = "t", .data = Cells(tiles)}}}); }),
            "layer \"t\": data must have 8 bits a tile");
}

TEST(Grid, AHugeWorldMakesOnlyTheChunksTouched) {
  std::vector<std::pair<int, int>> made;
  Grid grid({.w = max_side, .h = max_side, .layers = {{.name = "t"}}, .make = [&](const Chunk& chunk) {
               made.emplace_back(chunk.cx, chunk.cy);
             }});
  grid.set(0, max_side - 1, 32, 1);
  grid.get(0, 0, 0);
  grid.get(0, max_side - 2, 33);
  EXPECT_EQ(made, (std::vector<std::pair<int, int>>{{max_side / 32 - 1, 1}, {0, 0}}));
}

TEST(Grid, AMakerMayReadOtherChunks) {
  Grid* self = nullptr;
  Grid grid({.w = 64, .h = 1, .chunk = 1, .layers = {{.name = "t"}}, .make = [&](const Chunk& chunk) {
               chunk.cells[0].store(0, self->get(0, chunk.x0 - 1, 0) + 1);
             }});
  self = &grid;
  EXPECT_EQ(grid.get(0, 63, 0), 64);
}

TEST(Grid, KeepsItsChunksAndChangesWhenMoved) {
  Grid first({.w = 8, .h = 8, .layers = {{.name = "t"}}});
  first.seal();
  first.set(0, 1, 1, 5);
  const Chunk& chunk = first.chunk_at(0, 0);
  Grid second = std::move(first);
  second.set(0, 2, 1, 6);
  EXPECT_EQ(chunk.cells[0][34], 6);
  EXPECT_EQ(second.take_dirty(), (std::vector<IntBox>{{1, 1, 3, 2}}));
  EXPECT_EQ(second.changes(), (Save{{"t", {{1, 1, 5}, {2, 1, 6}}}}));
}

TEST(Grid, RefusesASizePastTheLimits) {
  const auto refusal_for = [](Options options) { return refusal_of([&] { Grid(std::move(options)); }); };
  EXPECT_EQ(refusal_for({.w = -1, .h = 1}), "a grid's size cannot be negative: (-1, 1)");
  EXPECT_EQ(refusal_for({.w = 1, .h = max_side + 1}), "a grid's side: 16777217 is past the limit of 16777216");
  EXPECT_EQ(refusal_for({.w = 1, .h = 1, .chunk = 4096}), "chunk: 4096 is past the limit of 2048");
  EXPECT_EQ(refusal_for({.w = 1, .h = 1, .layers = std::vector<Layer>(65)}), "layers: 65 is past the limit of 64");
  EXPECT_EQ(refusal_for({.w = 1, .h = 1, .layers = {{.name = "t", .bits = 32}}}),
            "layer \"t\": bits must be 8 or 16, not 32");
  EXPECT_EQ(refusal_for({.w = 1 << 14, .h = 1 << 15, .flat = true, .layers = {{}}}),
            "cells in a flat grid: 536870912 is past the limit of 268435456");
}

TEST(Grid, RefusesAHugeFillBeforeItWrites) {
  Grid grid({.w = max_side, .h = max_side, .layers = {{.name = "t"}}});
  EXPECT_THROW(grid.fill(0, {0, 0, max_side, max_side}, 1), Refusal);
  EXPECT_THROW(grid.fill(0, {0, 0, 8192, 4097}, 1), Refusal);
  EXPECT_FALSE(grid.has(0, 0));
}

TEST(Grid, RefusesOneDirtyBoxTooManyUntilTheyAreTaken) {
  Grid grid({.w = 1024, .h = 1025, .chunk = 1, .flat = true, .layers = {{.name = "t"}}});
  for (int y = 0; y < 1024; ++y) grid.fill(0, {0, y, 1024, y + 1}, 1);
  EXPECT_EQ(refusal_of([&] { grid.set(0, 0, 1024, 1); }), "the limit of 1048576 dirty boxes is reached");
  EXPECT_EQ(grid.get(0, 0, 1024), 0);
  EXPECT_TRUE(grid.set(0, 0, 0, 2));
  EXPECT_EQ(grid.take_dirty().size(), 1048576);
  EXPECT_TRUE(grid.set(0, 0, 1024, 1));
}

// A thin flat grid holds few tiles, but each of its chunks keeps seed values for a whole square.
TEST(Grid, RefusesAChangeThatTheLedgerHasNoRoomFor) {
  constexpr int side = max_chunk_side, room = (1 << 27) / side / side;
  Grid grid({.w = side * (room + 1), .h = 1, .chunk = side, .flat = true, .layers = {{.name = "t"}}});
  grid.seal();
  for (int chunk = 0; chunk < room; ++chunk) grid.set(0, chunk * side, 0, 1);
  EXPECT_THROW(grid.set(0, room * side, 0, 1), Refusal);
  EXPECT_EQ(grid.get(0, room * side, 0), 0);
  EXPECT_EQ(std::ssize(grid.take_dirty()), room);
  grid.seal();
  EXPECT_TRUE(grid.set(0, room * side, 0, 1));
}

}  // namespace
}  // namespace tycho::grid
