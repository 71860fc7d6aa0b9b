#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conformance/runner/drive/subject.hpp"
#include "conformance/runner/judge/cause.hpp"
#include "conformance/runner/judge/judging.hpp"
#include "conformance/runner/judge/symptom.hpp"

namespace tycho::conformance {

inline constexpr Status all_statuses[] = {Status::passed,   Status::failed,          Status::unsupported,
                                          Status::crashed,  Status::timeout,         Status::protocol,
                                          Status::expected, Status::unexpected_pass, Status::unrecorded};

struct FailedPicture {
  std::string role;  // "want", "got" or "diff"; or "before" and "after".
  std::string png;
  std::string path;  // Once it is written.
};

// What became of one case or property, or one cause of a property's failure. Every report is made from these.
struct Outcome {
  std::string id, module, note, file;
  std::vector<std::string> rules;
  Status status = Status::passed;
  Status found = Status::passed;  // The status before any expectation was applied.
  double seconds = 0;
  SharedCase test;  // As it was run.

  std::optional<std::size_t> step;  // From 1.
  std::size_t step_count = 0;
  std::string op, call, given, after;
  std::vector<std::string> lines;  // What is wrong.
  std::vector<std::string> later;  // A line for each of the next few steps that are wrong too.
  std::vector<std::string> blamed_rules;
  std::vector<std::string> judged_rules;  // Those that a judge or an oracle named.
  Symptom symptom;
  std::string log;
  std::string side;  // In a comparison, whose fault it is: "against" or "subject".
  std::optional<TileSketch> sketch;
  std::vector<FailedPicture> pictures;
  std::string again;                 // The command that shows it once more.
  bool needs_earlier_cases = false;  // Alone in a fresh adapter, it passed.
  std::string golden, accept;        // The file that its picture differs from, and the command that replaces it.

  Cause cause;
  std::string pin;
  std::string reason;    // From the expectations.
  std::string surprise;  // How it departs from them.

  // Properties only.
  std::size_t runs = 0;
  std::size_t runs_left_out = 0, runs_unsupported = 0;  // Of those: by --op; right up to an unsupported call.
  std::map<std::string, std::size_t> branches;          // The runs that reached each.
  std::string origin;                                   // The seed, the run and the shrinking.
  std::optional<Case> shrunk;
  std::string saved;
  // Its listed witnesses, and then each new cause as it was found. The fields above repeat the one that matters most.
  std::vector<Outcome> causes;

  bool fails_run() const { return status != Status::passed && status != Status::expected; }
  // Such calls are listed together, and have no cause to find.
  bool is_plainly_unsupported() const { return status == Status::unsupported && surprise.empty(); }
  std::size_t runs_sent() const { return runs - runs_left_out; }
  std::size_t runs_judged() const { return runs_sent() - runs_unsupported; }
};

Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply, const Judgement& judgement);
// The same, judging the reply by the case's wants and judges.
Outcome outcome_of(const Suite& suite, const Case& test, const Reply& reply);

// Fills in where in the case it went wrong.
void point_at(Outcome& outcome, const Case& test, std::size_t step);

// The failures that one bug likely explains.
struct Diagnosis {
  std::vector<std::string> rules;   // The likeliest first.
  std::vector<std::string> cases;   // Their ids, or those of the properties.
  std::vector<std::string> common;  // What they have in common, for a person.
  std::string departure;            // The original's, where it fails the same cases.
  Outcome example;
};

// A picture's file that has changed, or would have to.
struct Change {
  std::string state;  // "new", "changed", "orphaned" and so on.
  std::string path, id;
  std::vector<std::string> lines;
  std::vector<FailedPicture> pictures;
  std::string choice;  // The shell words that accept it. Empty where there is nothing to accept.
};

// What the commands that compare pictures lay before their reader.
struct Review {
  std::string title;  // In place of the implementation and the suite, where there are none.
  std::string summary;
  std::vector<Change> changes;
  std::string accept_head, accept_tail;  // With any choices between them, the command that accepts just those.
};

// The record of a run.
struct Results {
  std::string noun = "case";  // Or "property", or "scene".
  std::string digest;
  Identity implementation;
  std::optional<Identity> standard;  // What it was held to, in place of the suite's wants and judges.
  std::optional<std::uint32_t> seed;
  std::vector<Outcome> outcomes;
  std::vector<Diagnosis> diagnoses;                          // The one that explains most first.
  std::map<std::string, std::vector<std::string>> left_out;  // Ids, by each module that the adapter does not list.
  std::size_t lockstep_left_out = 0;
  std::size_t ops_left_out = 0;    // They call an op that --op names, and others too.
  std::vector<std::string> stale;  // Expected, but no longer there.
  std::string mend;                // The command that rewrites the expectations, where they are out of date.
  std::vector<Problem> problems;
  std::vector<std::string> remarks;      // They fail nothing.
  std::vector<std::string> file_faults;  // As in Imported.
  std::optional<Review> review;
  bool finished = true;
  std::size_t not_run = 0;
  std::map<std::string, std::size_t> asked_by_rule;  // How many of all that was asked for name each rule.

  // All that was asked for, whether it ran or not.
  std::size_t asked() const;
  std::size_t count(Status status) const;
  bool conforms() const;
};

}  // namespace tycho::conformance
