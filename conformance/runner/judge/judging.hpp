#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/judge/trial.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

struct Judgement {
  std::optional<Finding> fault;
  // The first unsupported step. It and those after it are not judged, since the state is then unknown.
  std::optional<std::size_t> unsupported;
  bool by_oracle = false;
  std::set<std::string> branches;
};

// Holds each result to its step's want or judge, in order, and then all of them to the oracle, if there is one.
Judgement judge_results(const Suite& suite, const Case& test, std::vector<Value> results,
                        void (*oracle)(Trial&) = nullptr);

// Gives a step that has neither a want nor a judge the one that accepts these results, and all others as right.
void expect_result(const Module& module, Case& test, std::size_t step, const std::vector<Value>& results);

}  // namespace tycho::conformance
