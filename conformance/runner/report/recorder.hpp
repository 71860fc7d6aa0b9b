#pragma once

#include <cstddef>
#include <iosfwd>
#include <map>
#include <string>

#include "conformance/runner/report/outcome.hpp"
#include "conformance/runner/report/progress.hpp"
#include "conformance/runner/report/report_files.hpp"

namespace tycho::conformance {

inline constexpr const char* usual_out = "tycho-out";

struct ReportOptions : ReportFiles {
  std::string out = usual_out;  // For failed pictures and shrunk cases.
  bool by_cause = false;        // The diagnoses are printed in place of the failures.
  bool fail_fast = false;       // What comes after the first failure counts as not run.
};

// Gathers a run's outcomes: prints each failure in order, and then the verdict, and writes the reports.
class Recorder {
 public:
  // `start` has all but the outcomes.
  Recorder(const Suite& suite, ReportOptions options, Results start, std::size_t total);

  // In any order. A property's causes are not printed here, but announced as they are found.
  void add(std::size_t index, Outcome outcome);
  void announce(Outcome& failure);
  // For a run that may be long: a failure that would wait for its diagnosis is printed now, in brief.
  void give_notice(const Outcome& failure);
  void write_pictures(Outcome& outcome) const;
  // A line for a person.
  void say(const std::string& line);
  // The failures so far are told after the text.
  void show_progress(const std::string& text);
  // For a run that cannot go on. What it has found so far is still reported.
  void break_off(const std::string& why);
  // Answers the exit code.
  int finish();

  Results results;

 private:
  void settle(Outcome outcome);
  void print(const std::string& text);

  const Suite& suite_;
  ReportOptions options_;
  std::size_t total_, failures_ = 0;
  std::map<std::size_t, Outcome> early_;
  std::ostream& out_;
  bool colour_;
  std::string first_failure_;
  Progress progress_;
};

}  // namespace tycho::conformance
