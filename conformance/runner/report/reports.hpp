#pragma once

#include <string>

#include "conformance/runner/report/outcome.hpp"

// One record of results, four ways. Ids, notes and adapter output stay text in each.
namespace tycho::conformance {

// "FAIL grid/x, step 3 of 3: takeDirty()"
std::string headline(const Outcome& outcome);
// The headline, and all that it takes to fix the fault.
std::string failure_report(const Suite& suite, const Outcome& outcome, bool colour = false);
// The headline, what is wrong and the command, for a failure that cannot wait until the run ends.
std::string brief_report(const Outcome& outcome, bool colour = false);
// A block for each diagnosis. The later ones are brief, so that all fit in 130 lines.
std::string diagnoses_report(const Suite& suite, const Results& results, bool colour = false);
std::string problem_report(const Problem& problem, bool colour = false);
// What follows the failures. The verdict comes last.
std::string verdict_report(const Results& results, bool colour = false);
// "12 of 124 cases (9%)"
std::string share_passed(const Results& results);
// "412 passed, 1 failed, ..."
std::string tally(const Results& results);

std::string json_report(const Results& results);
std::string junit_report(const Suite& suite, const Results& results);
// One page that needs no other file and no network.
std::string html_report(const Suite& suite, const Results& results);

}  // namespace tycho::conformance
