#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/load/chosen_ops.hpp"
#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

// Which cases or properties to run. An empty list of modules, patterns, rules or ops lets all through.
struct Selection {
  std::vector<std::string> modules, only, rules, ops;
  bool lockstep = false;
  std::string shard;  // "I/N", with I from 1.

  // Whether an id of the suite's form, MODULE/NAME, is chosen whatever its rules and its calls.
  bool covers(const std::string& id) const;
  // False only where a file of that module, with that text, has no case that is chosen.
  bool may_be_in(const std::string& module, std::string_view text) const;
};

struct Candidate {
  std::string id, module;
  std::vector<std::string> rules;
  Level level;
};

std::vector<Candidate> candidates_of(const std::vector<Case>& cases);
std::vector<Candidate> candidates_of(const std::vector<Property>& properties);

// The ops that the candidate of that index calls: a case's one set, or those of a property's runs.
using CallsOf = std::function<std::set<Ops>(std::size_t index)>;

// The indexes of the candidates that the flags choose. Throws CannotRun for an unknown name, and for a filter that
// matches nothing. `calls_of` is asked only under --op.
std::vector<std::size_t> choose(const Suite& suite, const Selection& selection,
                                const std::vector<Candidate>& candidates, const CallsOf& calls_of, Results& results);

// Drops those of other shards. Throws CannotRun if none is left.
void narrow_to_shard(std::vector<std::size_t>& chosen, const Selection& selection,
                     const std::vector<Candidate>& candidates, const std::string& noun);

// Drops those whose module `results.implementation` does not list, and enters them in `results`. Throws CannotRun if a
// module that was asked for is missing or misspelt, or none is left.
void narrow_to_subject(const Suite& suite, std::vector<std::size_t>& chosen, const Selection& selection,
                       const std::vector<Candidate>& candidates, Results& results);

// FNV-1a, 32 bits: the same on every machine and in every version.
std::uint32_t id_hash(std::string_view id);

}  // namespace tycho::conformance
