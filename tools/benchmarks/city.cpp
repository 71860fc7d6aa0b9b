#include <benchmark/benchmark.h>

#include "tycho/city/planner.hpp"

namespace tycho::city {
namespace {

// Between the far corners of a full city.
void plan_across(benchmark::State& state, const Levels& levels) {
  const City city(1);
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(plan(city, {0, 0, 99}, {99, 99, 0}, levels));
}

// The worst case: with trains locked the core station is out of reach, so every place is visited.
void search_everything(benchmark::State& state) {
  const City city(1);
  const Levels levels = Levels::all(3).set(Transport::train, 0);
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(plan(city, {50, 50, 0}, core_station(city), levels));
}

void on_foot(benchmark::State& state) { plan_across(state, {}); }
void by_taxi_and_subway(benchmark::State& state) {
  plan_across(state, Levels().set(Transport::taxi, 1).set(Transport::subway, 1));
}
void by_everything(benchmark::State& state) { plan_across(state, Levels::all(1)); }

BENCHMARK(on_foot)->Name("city-plan-on-foot/tycho")->Unit(benchmark::kMillisecond);
BENCHMARK(by_taxi_and_subway)->Name("city-plan-taxi-and-subway/tycho")->Unit(benchmark::kMillisecond);
BENCHMARK(by_everything)->Name("city-plan-all-unlocked/tycho")->Unit(benchmark::kMillisecond);
BENCHMARK(search_everything)->Name("city-plan-no-journey/tycho")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tycho::city
