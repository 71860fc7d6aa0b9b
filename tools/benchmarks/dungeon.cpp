#include <benchmark/benchmark.h>

#include <boost/polygon/voronoi.hpp>
#include <cmath>

#include "tycho/dungeon/level.hpp"

namespace tycho::dungeon {
namespace {

// The level grows with its rooms, to stay as crowded as a default one.
Options options_for(int rooms) {
  const int side = static_cast<int>(80 * std::sqrt(rooms / 8.0));
  return {.w = side, .h = side, .rooms = {rooms, rooms}};
}

void generate_level(benchmark::State& state) {
  const Options options = options_for(static_cast<int>(state.range(0)));
  std::uint32_t seed = 0;
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(generate(++seed, options));
  state.counters["per_room"] = {static_cast<double>(state.range(0)),
                                benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

std::vector<HalfTile> many_centres() { return centres_of(generate(1, options_for(2000)).rooms); }

void triangulate(benchmark::State& state) {
  const std::vector<HalfTile> centres = many_centres();
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(delaunay(centres));
}

// Boost builds the dual, with its vertices, so it does somewhat more.
void triangulate_with_boost(benchmark::State& state) {
  std::vector<boost::polygon::point_data<int>> centres;
  for (const HalfTile centre : many_centres()) centres.emplace_back(centre.x2, centre.y2);
  for ([[maybe_unused]] auto run : state) {
    boost::polygon::voronoi_diagram<double> diagram;
    boost::polygon::construct_voronoi(centres.begin(), centres.end(), &diagram);
    benchmark::DoNotOptimize(diagram.num_edges());
  }
}

BENCHMARK(generate_level)
    ->Name("dungeon-generate/tycho")
    ->Arg(8)
    ->Arg(20)
    ->Arg(200)
    ->Arg(2000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(triangulate)->Name("delaunay-2000/tycho")->Unit(benchmark::kMillisecond);
BENCHMARK(triangulate_with_boost)->Name("delaunay-2000/boost")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tycho::dungeon
