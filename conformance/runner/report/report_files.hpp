#pragma once

#include <string>
#include <vector>

#include "conformance/runner/report/outcome.hpp"

namespace tycho::conformance {

// Each is a path or a stream, or empty where none is asked for.
struct ReportFiles {
  std::string json, junit;
  std::string html;  // The page's folder.

  std::string page() const;
  // Then the text for a person goes to standard error.
  bool takes_standard_output() const { return json == "-" || junit == "-" || html == "-"; }
};

// Before a run: makes sure that the reports replace only reports, and share no file with each other or with the run's
// `other_files`. Then each says that the run did not finish, until it has. Throws CannotRun.
void begin_reports(const ReportFiles& files, const std::vector<std::string>& other_files = {});
void write_reports(const ReportFiles& files, const Suite& suite, const Results& results);
// For a run that could not run. It passes over what it may not write, since the error is already being told.
void write_failed_reports(const ReportFiles& files, const std::string& why,
                          const std::vector<std::string>& other_files = {});

Problem unfinished(const std::string& why);

}  // namespace tycho::conformance
