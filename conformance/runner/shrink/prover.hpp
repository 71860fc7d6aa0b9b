#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "conformance/runner/load/chosen_ops.hpp"
#include "conformance/runner/report/outcome.hpp"
#include "conformance/runner/shrink/attempt.hpp"

namespace tycho::conformance {

struct ProofOptions {
  std::uint32_t seed = 1;
  double timeout = 10;
  ChosenOps ops;  // A run that calls another is left out.
};

struct Failure {
  Cause cause;
  Attempt attempt;
  std::size_t run = 0;
  std::string origin;  // The seed, the run and the shrinking, for a person.
};

// A generated case that went wrong so, as one that needs no generator.
Case stored_case(const Suite& suite, const Property& property, Case test, const Judgement& judgement);

// Runs one property against a subject, and tells the causes of its failures apart.
class Prover {
 public:
  Prover(const Suite& suite, const Property& property, Subject& subject, Subject& reference, ProofOptions options);

  // Goes on with the runs before `end`, and answers the earliest failure whose cause is new. Throws SuiteBug.
  std::optional<Failure> next_failure(std::size_t end);
  // The smallest case that it finds in that time with the same cause.
  Failure shrunk(Failure failure, double seconds) const;
  // Its `shrunk` is a case that replays the failure with no generator.
  Outcome outcome_for(const Failure& failure) const;
  // Runs a stored case. Where it shows the cause among others, that is the one reported.
  Outcome replay(const Case& stored, const Cause& cause) const;

  bool may_run(const Case& test) const { return options_.ops.allow(test); }

  // That cause is no longer new.
  void know(const Cause& cause) { known_.insert(cause); }
  void stop(const std::string& why);
  // Why it makes no more runs; empty while it does.
  const std::string& stopped() const { return stopped_; }
  // The runs, their time and their branches, with no failure.
  const Outcome& tally() const { return tally_; }

 private:
  Case completed(Case test) const;
  Attempt judged(Case test, Reply reply, bool by_oracle) const;
  double timeout_for(Status experiment_on) const;
  void locate_breakdown(Attempt& attempt) const;
  std::optional<Cause> new_cause_in(const Attempt& attempt) const;
  bool bring_forward(Attempt& attempt, const Cause& cause) const;
  void pass_over(std::size_t run, std::size_t Outcome::*count);
  void run_until_news(std::size_t end);

  const Suite& suite_;
  const Property property_;
  Subject& subject_;
  Subject& reference_;
  ProofOptions options_;
  Outcome tally_;
  std::set<Cause> known_;
  std::map<std::size_t, Attempt> news_;                     // By run: breakdowns, and those that may have a new cause.
  std::map<std::size_t, std::size_t Outcome::*> unjudged_;  // The latest runs that were not judged, with their counts.
  std::size_t breakdown_cost_ = 0;
  std::string stopped_;
  double slowest_ = 0;
};

}  // namespace tycho::conformance
