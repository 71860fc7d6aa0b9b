#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "conformance/runner/judge/trial.hpp"
#include "conformance/runner/shrink/draw.hpp"

namespace tycho::conformance::chance {

// The probabilities of a hit that a rule allows.
struct Odds {
  double least = 0, most = 1;
};
inline Odds exactly(double probability) { return {probability, probability}; }
inline Odds at_least(double probability) { return {probability, 1}; }
inline Odds at_most(double probability) { return {0, probability}; }

// Many tests of chance over the results of one case. A trial's odds must hold whatever the trials before it in the same
// count gave. They may differ from trial to trial: the count is then held to their mean.
class Survey {
 public:
  struct Count {
    const char* rule;
    std::string what;
    std::size_t hits = 0, trials = 0;
    Odds sum{0, 0};
    std::string example;

    void add(Odds odds, std::size_t more_hits, std::size_t more_trials = 1);
  };

  // `what` names the count, and ends the sentence "3 of 10 ...". The count stays where it is.
  Count& count(const char* rule, const std::string& what);
  // For things of which any two, asked for by different keys, are equal with a chance of 2⁻³⁰ at most.
  void count_repeats(const char* rule, const std::string& things, const Value& thing, std::size_t step);

  // Objects if a fair source would all but never give one of the counts.
  void judge(Trial& trial, std::size_t step) const;

 private:
  std::deque<Count> counts_;
  std::unordered_map<std::string, Count*> by_name_;
  std::unordered_map<std::string, std::size_t> first_steps_;
};

// "bit 7 of the seed" where no other bit differs, and else "the seed".
std::string seed_change(std::int64_t before, std::int64_t after);
// For each round: a random seed, 32 that each differ from the one before in one more bit, and the last one plus 1.
std::vector<std::uint32_t> seeds_bit_by_bit(Draw& draw, int rounds);

}  // namespace tycho::conformance::chance
