#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/runner/load/expectations.hpp"
#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

struct ReportOptions {
  std::string expect;
  bool update_expect = false;
  std::string json, junit, html;
  std::string out = "tycho-out";  // For failed pictures and shrunk cases.
  std::string mend;               // This run's command, with --update-expect.
};

// Gathers a run's outcomes: applies the expectations, prints each failure in order, and writes the reports.
class Recorder {
 public:
  // `results` has all but the outcomes. Throws CannotRun for a bad expectations file.
  Recorder(const Suite& suite, ReportOptions options, Results results, std::size_t total);

  // In any order.
  void add(std::size_t index, Outcome outcome);
  // A line on standard output.
  void say(const std::string& line);
  // Replaces the progress line, which only a terminal gets.
  void show_progress(const std::string& text);
  // `existing` has every id that there is, whether it ran or not. Answers the exit code.
  int finish(const std::set<std::string>& existing = {});

 private:
  void settle(Outcome outcome);
  void write_pictures(Outcome& outcome) const;
  void print(const std::string& text);

  const Suite& suite_;
  ReportOptions options_;
  Results results_;
  std::size_t total_, failures_ = 0;
  std::optional<Expectations> expectations_;
  std::map<std::size_t, Outcome> early_;
  bool colour_, progress_;
};

}  // namespace tycho::conformance
