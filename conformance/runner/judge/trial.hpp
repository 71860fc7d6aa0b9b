#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "conformance/runner/case.hpp"
#include "conformance/runner/judge/tolerance.hpp"

namespace tycho::conformance {

struct Interface;

// Why a step's result is wrong.
struct Finding {
  std::size_t step = 0;            // From 0.
  std::vector<std::string> rules;  // Empty where the step's or the case's own rules say it best.
  std::vector<std::string> lines;  // What differs, for a person.
  std::optional<Value> want;       // Where one value would have been right.
  std::string place;               // In the result, with no indexes: ".legs.time", "shape", "refusal". May be empty.
  bool by_oracle = false;
  Tolerance tolerance;  // What a picture was held to.
};

// Thrown to end a trial.
struct Objection {
  Finding finding;
};

// Ends a trial that needs a result which the implementation could not give.
struct Undecidable {};

// Thrown by code that reads a result and has no Trial at hand. It fails the step that was asked for last.
class WrongAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A case and an implementation's results, laid before a judge or an oracle. The first objection ends it.
// A result is handed out only if it has its declared shape, but its numbers may be anything. Any exception but those
// above is a bug of the suite, and ends the run.
class Trial {
 public:
  // With no interface, the results are taken to be of the right shape.
  Trial(const Case& tried, const std::vector<Value>& answers, const Interface* declared = nullptr,
        LeewayModel leeways = nullptr)
      : test(tried),
        results_(answers),
        declared_(declared),
        well_shaped_(answers.size(), declared == nullptr),
        tolerances_(tried, leeways) {}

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
  // The same for the step's own want. With no tolerance stated, a picture has its leeway.
  void hold_to_want(std::size_t step);
  // Says what is wrong in the spec's words, with the numbers. The message may have several lines.
  [[noreturn]] void fail(std::size_t step, const std::string& rule, const std::string& message);

  // Counts this run towards one of a property's branches.
  void reached(const std::string& branch, bool when = true);
  const std::set<std::string>& branches() const { return branches_; }

 private:
  void require_shape(std::size_t step);
  void hold(std::size_t step, const Value& value, const std::string& rule, const Tolerance& tolerance);

  const std::vector<Value>& results_;
  const Interface* declared_;
  std::vector<bool> well_shaped_;
  Tolerances tolerances_;
  std::size_t latest_step_ = 0;
  std::set<std::string> branches_;
};

}  // namespace tycho::conformance
