#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/judge/trial.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {

struct Judgement {
  std::vector<Finding> faults;  // At most one a step, in the order found.
  // The first unsupported step. The state is unknown from there on, so nothing after it is a fault.
  std::optional<std::size_t> unsupported;
  // Every step that was not shown to be right: wrong, unsupported, or hanging on one that is.
  std::set<std::size_t> unproven;
  std::set<std::string> branches;
};

// Holds each result to its shape and to its step's want or judge, and then all of them to the oracle, if there is one.
// Throws SuiteBug where a judge breaks down.
Judgement judge_results(const Suite& suite, const Case& test, const std::vector<Value>& results,
                        void (*oracle)(Trial&) = nullptr);

// Wants that very result of the step, or any refusal for a refusal.
void expect_exactly(Step& step, const Value& result);
// Gives a step that has neither a want nor a judge the one that accepts these results, and all others as right.
void expect_result(const Module& module, Case& test, std::size_t step, const std::vector<Value>& results);

// The steps that keep a case from counting as recorded: those whose picture nothing looks at, or the last step of a
// case that wants nothing.
std::vector<std::size_t> unrecorded_steps(const Suite& suite, const Case& test);
// Requires of those steps only that they are not refused.
void complete_recording(const Suite& suite, Case& test);

}  // namespace tycho::conformance
