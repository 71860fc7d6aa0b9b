#include <benchmark/benchmark.h>

#include <cmath>
#include <vector>

#include "tycho/move/platform.hpp"
#include "tycho/move/topdown.hpp"

namespace tycho::move {
namespace {

using collide::Space;
using collide::Tiles;

constexpr double tile_px = 16;

// A cheap hash that scatters things.
unsigned scatter(unsigned x, unsigned y) { return (x * 2654435761U ^ y * 2246822519U) * 3266489917U >> 16; }

// Runs to and fro for ever, jumping now and then.
void run_through(benchmark::State& state, const Space& space) {
  const Numbers numbers{.w = 10,
                        .h = 30,
                        .speed = 98,
                        .walk = 42,
                        .accel = 1000,
                        .air_accel = 640,
                        .friction = 1300,
                        .jump = 232,
                        .gravity = 720,
                        .max_fall = 400,
                        .coyote = 0.1,
                        .climb = 62};
  const Platform platform(numbers);
  Body body{.x = 20, .y = -100};
  unsigned tick = 0;
  for ([[maybe_unused]] auto run : state) {
    ++tick;
    const Controls controls{
        .ax = tick / 1024 % 2 == 0 ? 1.0 : -1.0, .jump = tick % 64 < 20, .jump_hit = tick % 64 == 0};
    benchmark::DoNotOptimize(platform.step(space, body, controls, 1.0 / 60));
  }
}

// A street of ledges under walkways. Lists are live, so a step's time is linear in their length.
void step_among_boxes(benchmark::State& state, int count) {
  std::vector<Box> boxes;
  std::vector<collide::Way> ways;
  for (int index = 0; index < count; ++index) {
    const double x = 40.0 * index;
    boxes.push_back({x, -3.0 * (scatter(index, 0) % 4), x + 40, 50});
    if (index % 4 == 0) ways.push_back({x, -35, x + 60, -45});
  }
  run_through(state, Space().boxes(boxes).ways(ways).bounds(0, 40.0 * count));
}

void step_on_tiles(benchmark::State& state) {
  grid::Grid grid({.w = 512, .h = 8, .layers = {{.name = "tiles"}}});
  for (int x = 0; x < grid.width(); ++x) grid.fill(0, {x, scatter(x, 0) % 8 == 0 ? 0 : 1, x + 1, 8}, 1);
  run_through(state, Space().tiles(Tiles(grid, 0, {.size = tile_px, .solid = {0, 1}})).bounds(0, 512 * tile_px));
}

// Wanders through a cave that is a quarter rock, keeping each heading for a second.
void wander(benchmark::State& state, const std::optional<collide::Smooth>& smooth) {
  constexpr int side = 128;
  grid::Grid grid({.w = side, .h = side, .flat = true, .layers = {{.name = "tiles", .edge = 1}}});
  for (int index = 0; index < side * side; ++index)
    grid.set(0, index % side, index / side, scatter(index % side, index / side) % 4 == 0);
  grid.fill(0, {63, 63, 65, 65}, 0);
  Space space;
  space.tiles(Tiles(grid, 0, {.size = tile_px, .solid = {0, 1}, .smooth = smooth}));

  Point place{64 * tile_px, 64 * tile_px}, heading;
  unsigned tick = 0;
  for ([[maybe_unused]] auto run : state) {
    if (tick++ % 60 == 0) heading = {1.5 * std::cos(scatter(tick, 1)), 1.5 * std::sin(scatter(tick, 1))};
    benchmark::DoNotOptimize(place = topdown(space, place, heading.x, heading.y, 5));
  }
}

void step_among_50(benchmark::State& state) { step_among_boxes(state, 50); }
void step_among_500(benchmark::State& state) { step_among_boxes(state, 500); }
void wander_square(benchmark::State& state) { wander(state, std::nullopt); }
void wander_smooth(benchmark::State& state) { wander(state, collide::Smooth{}); }

BENCHMARK(step_among_50)->Name("platform-step-50-boxes/tycho");
BENCHMARK(step_among_500)->Name("platform-step-500-boxes/tycho");
BENCHMARK(step_on_tiles)->Name("platform-step-tiles/tycho");
BENCHMARK(wander_square)->Name("topdown-square-tiles/tycho");
BENCHMARK(wander_smooth)->Name("topdown-smooth-tiles/tycho");

}  // namespace
}  // namespace tycho::move
