#pragma once

#include "conformance/runner/run.hpp"
#include "tools/cli/command.hpp"

namespace tycho::cli {

using conformance::Invocation;

// check, prove, record and serve.
void add_suite_commands(Command& tycho, const Invocation& invocation);
void add_spec_command(Command& tycho);
// --json, --junit, --html and --out.
void add_report_flags(Command& command, conformance::ReportOptions& reports);

}  // namespace tycho::cli
