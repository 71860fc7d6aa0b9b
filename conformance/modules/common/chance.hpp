#pragma once

#include <cstddef>

// Tests of chance, by spec/chance.md.
namespace tycho::conformance::chance {

// How often a fair source may fail one test. A run makes fewer than a million tests.
inline constexpr double false_alarm = 1e-12;

// −ln of Chernoff's bound on a count at least so far from its mean, on that side.
double surprise(double hits, double trials, double probability);

// The counts of hits, both included, that independent trials give but for one time in 1 / false_alarm, when each hits
// with a probability from `least` to `most`.
struct Counts {
  std::size_t fewest, most;
  bool holds(std::size_t hits) const { return fewest <= hits && hits <= most; }
};
Counts believable(std::size_t trials, double least, double most);

}  // namespace tycho::conformance::chance
