#pragma once

#include <string>
#include <vector>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

// Which cases or properties to run. An empty list of modules, patterns or rules lets all through.
struct Selection {
  std::vector<std::string> modules, only, rules;
  bool lockstep = false;
  std::string shard;  // "I/N", with I from 1.
};

struct Candidate {
  std::string id, module;
  std::vector<std::string> rules;
  Level level;
};

std::vector<Candidate> candidates_of(const std::vector<Case>& cases);
std::vector<Candidate> candidates_of(const std::vector<Property>& properties);

// The indexes of the candidates that the flags choose. Throws CannotRun for an unknown name, and for a filter that
// matches nothing.
std::vector<std::size_t> choose(const Suite& suite, const Selection& selection,
                                const std::vector<Candidate>& candidates, Results& results);

// Drops those whose module `results.implementation` does not list, and counts them in `results`; then those of other
// shards. Throws CannotRun if a module that was asked for is missing, or none is left.
void narrow_to_subject(std::vector<std::size_t>& chosen, const Selection& selection,
                       const std::vector<Candidate>& candidates, Results& results);

// FNV-1a, 32 bits: the same on every machine and in every version.
std::uint32_t id_hash(std::string_view id);

}  // namespace tycho::conformance
