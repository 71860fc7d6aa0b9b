#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"

namespace tycho::conformance {

// Why a step's result is wrong.
struct Finding {
  std::size_t step = 0;            // From 0.
  std::vector<std::string> rules;  // Empty where the step's or the case's own rules say it best.
  std::vector<std::string> lines;  // What differs, for a person.
  std::optional<Value> want;       // Where one value would have been right.
};

// Thrown to end a trial.
struct Objection {
  Finding finding;
};

// A case and an implementation's results, laid before a judge or an oracle. The first objection ends it.
// A result may be read as the kind that it should be: a BadValue fails the step that was asked for last.
class Trial {
 public:
  Trial(const Case& tried, const std::vector<Value>& answers) : test(tried), results_(answers) {}

  const Case& test;

  std::size_t size() const { return test.steps.size(); }
  const std::string& op(std::size_t step) const { return test.steps.at(step).op; }
  const Value& args(std::size_t step) const { return test.steps.at(step).args; }
  // Objects if the call was refused.
  const Value& result(std::size_t step);
  // May be a refusal.
  const Value& raw_result(std::size_t step);
  std::size_t latest_step() const { return latest_step_; }

  // Objects unless the result equals `value`: any_refusal() for a refusal, a picture within the step's tolerance.
  void want(std::size_t step, const Value& value, const std::string& rule);
  // Says what is wrong in the spec's words, with the numbers. The message may have several lines.
  [[noreturn]] void fail(std::size_t step, const std::string& rule, const std::string& message);

  // Counts this run towards one of a property's branches.
  void reached(const std::string& branch, bool when = true);
  const std::set<std::string>& branches() const { return branches_; }

 private:
  const std::vector<Value>& results_;
  std::size_t latest_step_ = 0;
  std::set<std::string> branches_;
};

}  // namespace tycho::conformance
