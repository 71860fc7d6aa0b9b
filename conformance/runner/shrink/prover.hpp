#pragma once

#include <cstddef>
#include <cstdint>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

struct ProofOptions {
  std::uint32_t seed = 1;
  double timeout = 10;
  double shrink_seconds = 30;
};

// Runs one property against a subject.
class Prover {
 public:
  Prover(const Suite& suite, const Property& property, Subject& subject, Subject& reference, ProofOptions options);

  // Makes the next `count` runs, and shrinks the first that fails. Does nothing once one has.
  void run(std::size_t count);
  bool refuted() const { return outcome_.shrunk.has_value(); }
  // Unsupported if no run failed and any was unsupported. A failure's `shrunk` case replays it.
  const Outcome& outcome() const { return outcome_; }

 private:
  struct Attempt {
    Case test;
    Reply reply;
    Judgement judgement;
    Status status() const;
  };

  Case with_expectations(Case test) const;
  Attempt judged(Case test, Reply reply) const;
  Attempt attempt(const Case& test, double timeout) const;
  void refute(std::size_t run, Attempt failure);
  Case replayable(const Attempt& failure) const;
  void report(const Attempt& attempt);

  const Suite& suite_;
  const Property& property_;
  Subject& subject_;
  Subject& reference_;
  ProofOptions options_;
  Outcome outcome_;
  std::optional<std::size_t> first_unsupported_;
  double slowest_ = 0;
};

}  // namespace tycho::conformance
