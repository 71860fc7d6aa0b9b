#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/drive/subject.hpp"
#include "conformance/runner/judge/judging.hpp"

namespace tycho::conformance {

inline constexpr Status all_statuses[] = {Status::passed,   Status::failed,         Status::unsupported,
                                          Status::crashed,  Status::timeout,        Status::protocol,
                                          Status::expected, Status::unexpected_pass};
std::string name_of(Status status);

struct FailedPicture {
  std::string role;  // "want", "got" or "diff".
  std::string png;
  std::string path;  // Once it is written.
};

// What became of one case or property. Every report is made from these.
struct Outcome {
  std::string id, module, note, file;
  std::vector<std::string> rules;
  Status status = Status::passed;
  Status found = Status::passed;  // The status before any expectation was applied.
  double seconds = 0;

  std::optional<std::size_t> step;  // From 1.
  std::size_t step_count = 0;
  std::string op, call, given, after;
  std::vector<std::string> lines;  // What is wrong.
  std::vector<std::string> blamed_rules;
  std::string log;
  std::optional<TileSketch> sketch;
  std::vector<FailedPicture> pictures;
  std::string again;  // The command that shows it once more.

  std::string reason;    // From the expectations.
  std::string surprise;  // How it departs from them.

  // Properties only.
  std::size_t runs = 0;
  std::map<std::string, std::size_t> branches;  // The runs that reached each.
  std::string origin;                           // The seed, the run and the shrinking.
  std::optional<Case> shrunk;
  std::string saved;

  bool fails_run() const { return status != Status::passed && status != Status::expected; }
};

Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply, const Judgement& judgement);
// The same, judging the reply by the case's wants and judges.
Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply);

// The record of a run.
struct Results {
  std::string noun = "case";  // Or "property", or "scene".
  std::string digest;
  Identity implementation;
  std::optional<std::uint32_t> seed;
  std::vector<Outcome> outcomes;
  std::map<std::string, std::size_t> left_out;  // By each module that the adapter does not list.
  std::size_t lockstep_left_out = 0;
  std::vector<std::string> stale;  // Expected, but no longer there.
  std::string mend;                // The command that rewrites the expectations, where they are out of date.

  std::size_t count(Status status) const;
  bool conforms() const;
};

}  // namespace tycho::conformance
