#pragma once

#include "conformance/runner/run.hpp"
#include "tools/cli/command.hpp"

namespace tycho::cli {

// check, prove, record and serve.
void add_suite_commands(Command& tycho, const Invocation& invocation);
void add_spec_command(Command& tycho);
void add_init_command(Command& tycho, const Invocation& invocation);
// --timeout, --start-timeout and --wire-log.
void add_adapter_flags(Command& command, conformance::AdapterOptions& adapter);
void add_jobs_flag(Command& command, conformance::AdapterOptions& adapter);
// --json, --junit, --html and --out.
void add_report_flags(Command& command, conformance::ReportOptions& reports);

}  // namespace tycho::cli
