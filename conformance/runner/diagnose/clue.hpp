#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/report/outcome.hpp"

// Outcomes as evidence.
namespace tycho::conformance {

// The ops, keys and words that a case uses: "find", "cap", "lighter".
using Traits = std::set<std::string>;
Traits traits_of(const Case& test, std::size_t steps);
// About the length of those steps and the `given` as text.
std::size_t size_of(const Case& test, std::size_t steps);

// A failure. It looks at its case only as far as the wrong step.
struct Clue {
  // The outcome must have its case, and outlive the clue.
  Clue(const Suite& suite, const Outcome& failure, bool borrowed);

  const Outcome* outcome;
  bool is_borrowed;                 // From a case that was run only as an experiment.
  std::vector<std::string> cited;   // The rules that the step or the fixed case is there to check.
  std::vector<std::string> hinted;  // Those of its op, and of its property.
  std::vector<std::string> uses;    // The modules that its own is built on.
  std::string call, spot;           // The module and the op; the same with the place in the result.
  std::string complaint;            // The adapter's own words with no numbers, or a telling manner. May be empty.
  Traits traits;
  std::size_t size;

  // Those that are cited, that a judge named, or that the symptom speaks for.
  std::set<std::string> rules() const;
};

using Clues = std::vector<const Clue*>;

// Those whose module is built on that of no other. The rest may be mere consequences.
Clues deepest_among(const Clues& clues);

// What passed, in the modules that have a failure.
struct Passes {
  void add(const Outcome& outcome);

  std::size_t count = 0;
  std::map<std::string, std::size_t> by_rule, by_trait;
  std::map<std::string, std::map<std::string, std::size_t>> traits_by_rule;
};

// 0 for a key that is not there.
std::size_t count_in(const std::map<std::string, std::size_t>& counts, const std::string& key);

}  // namespace tycho::conformance
