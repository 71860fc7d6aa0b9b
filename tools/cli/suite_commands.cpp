#include "tools/cli/suite_commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "conformance/adapters/reference/implementation.hpp"
#include "conformance/runner/check.hpp"
#include "conformance/runner/drive/system.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/prove.hpp"
#include "conformance/runner/record.hpp"
#include "tools/cli/words.hpp"
#if TYCHO_HAS_RENDER
#include "conformance/adapters/reference/render.hpp"
#endif

namespace tycho::cli {
namespace {

void choose_adapter(conformance::AdapterOptions& adapter, const Invocation& invocation) {
  conformance::kill_adapters_on_exit();
  adapter.command = invocation.adapter;
  if (adapter.command.empty()) adapter.command = {conformance::own_program(), "serve"};
}

std::vector<std::string> other_files_of(const conformance::RunOptions& options) {
  return {options.expect.path, options.adapter.wire_log};
}

void add_run_flags(Command& command, conformance::RunOptions& options) {
  conformance::Selection& selection = options.selection;
  command.texts("--module", selection.modules, "Only this module, which the adapter must list; may be repeated");
  command.texts("--only", selection.only, "Only ids that match this pattern, such as 'grid/dirty-*'; may be repeated");
  command.texts("--rule", selection.rules,
                "Only what checks a rule that matches this pattern, such as 'grid.dirty.*'; may be repeated");
  command.texts("--op", selection.ops, "Only what calls no op but these, as MODULE.OP or a pattern; may be repeated");
  command.flag("--lockstep", selection.lockstep, "Also require exactly the reference's answers from each seed");
  command.text("--shard", selection.shard, "I/N: the Ith of N parts, split by a hash of the id");
  add_jobs_flag(command, options.adapter);
  add_adapter_flags(command, options.adapter);
  command.text("--expect", options.expect.path, "A file of known failures and unsupported calls");
  command.flag("--update-expect", options.expect.update, "Write that file from this run, keeping its reasons");
  command.flag("--accept-crashes", options.expect.accept_crashes,
               "Let --update-expect take new crashes, timeouts and broken lines too");
  command.parsed_text("--against",
                      "Demand the answers of this adapter's command, in place of the suite's. No shell runs it",
                      [&options](const std::string& words) { options.against = words_in("--against", words); });
  command.flag("--last-failed", options.last_failed, "Only what has failed, and has not passed since");
  command.flag("--fail-fast", options.reports.fail_fast, "Stop at the first failure");
  command.flag("--all", options.prints_all, "Print every failure as it is found, in place of a block for each cause");
  command.number("--cause-time", options.diagnose_seconds, 0, 1e6, "Seconds to spend on experiments that find causes");
  add_report_flags(command, options.reports);
  command.on_failure([&options](const std::string& why) {
    conformance::write_failed_reports(options.reports, why, other_files_of(options));
  });
}

void complete(conformance::RunOptions& options, const Invocation& invocation) {
  if (options.expect.update && options.expect.path.empty())
    throw conformance::CannotRun("--update-expect needs --expect FILE");
  if (options.expect.accept_crashes && !options.expect.update)
    throw conformance::CannotRun("--accept-crashes needs --update-expect");
  choose_adapter(options.adapter, invocation);
  options.invocation = invocation;
  options.reports.by_cause = !options.prints_all;
  conformance::begin_reports(options.reports, other_files_of(options));
}

void add_check(Command& tycho, const Invocation& invocation) {
  const auto options = std::make_shared<conformance::CheckOptions>();
  Command check = tycho.command("check", "Run cases against the adapter that follows --, or against the reference");
  check.texts("--cases", options->cases,
              "A case file, a Moving AI .scen file or a folder, in place of the suite's own; may be repeated");
  add_run_flags(check, *options);
  check.flag("--print-request", options->print_request,
             "Run nothing: print the line that an adapter is sent for each case");
  check.action([options, &invocation] {
    complete(*options, invocation);
    conformance::InProcess reference(adapter::reference_implementation());
    return conformance::check(conformance::shipped_suite(), *options, reference);
  });
}

void add_prove(Command& tycho, const Invocation& invocation) {
  const auto options = std::make_shared<conformance::ProveOptions>();
  options->adapter.timeout = 10;
  Command prove =
      tycho.command("prove", "Run generated cases against the adapter that follows --, and shrink each failure");
  prove.seed("--seed", options->seed, "The same seed gives the same run (default: 1, or a random one with --for)");
  prove.integer("--runs", options->runs, 1, 1'000'000'000, "Runs of each property (default: its own number)");
  prove.number("--for", options->soak_seconds, 0.001, 1e8, "Go on for this many seconds, in place of --runs");
  prove.number("--shrink-time", options->shrink_seconds, 0, 1e6,
               "Seconds to spend on shrinking a property's first failure; its Nth gets 1/N of them");
  prove.text("--save", options->save, "The folder for shrunk cases (default: --out)");
  prove.flag("--branches", options->branches, "Show the share of runs that reach each branch");
  add_run_flags(prove, *options);
  prove.action([options, &invocation] {
    complete(*options, invocation);
    conformance::InProcess reference(adapter::reference_implementation());
    return conformance::prove(conformance::shipped_suite(), *options, reference);
  });
}

void add_record(Command& tycho, const Invocation& invocation) {
  const auto options = std::make_shared<conformance::RecordOptions>();
  Command record =
      tycho.command("record", "Fill in the wants that a case file lacks, from the adapter that follows --");
  record.text("FILE", options->file, "The case file", Command::Need::required);
  record.flag("--exact", options->exact, "Write the exact answers, where a judge would accept other right ones too");
  record.flag("--again", options->again, "Record over the old wants too, and list what changed");
  add_adapter_flags(record, options->adapter);
  record.action([options, &invocation] {
    choose_adapter(options->adapter, invocation);
    return conformance::record(conformance::shipped_suite(), *options);
  });
}

void add_serve(Command& tycho) {
  const auto backend = std::make_shared<std::string>("software");
  Command serve = tycho.command("serve", "Be the reference's adapter, on standard input and output");
  serve.choice("--backend", *backend, {"software", "gl"}, "What draws the render module's pictures");
  serve.action([backend] {
    protocol::Implementation implementation = adapter::reference_implementation();
#if TYCHO_HAS_RENDER
    if (*backend == "gl") implementation = adapter::drawing_on_gl(implementation);
#endif
    std::ios::sync_with_stdio(false);
    protocol::serve(implementation, std::cin, std::cout);
    return 0;
  });
}

}  // namespace

void add_adapter_flags(Command& command, conformance::AdapterOptions& adapter) {
  command.number("--timeout", adapter.timeout, 0.001, 1e6,
                 "Seconds that an adapter may take over one case, and to end");
  command.number("--start-timeout", adapter.start_timeout, 0.001, 1e6,
                 "Seconds that an adapter may take to say hello (default: 60, or --timeout if that is more)");
  command.text("--wire-log", adapter.wire_log,
               "Log each line sent (>), received (<) and logged (!) to this file, or to -");
}

void add_jobs_flag(Command& command, conformance::AdapterOptions& adapter) {
  adapter.jobs = static_cast<int>(std::clamp(sysconf(_SC_NPROCESSORS_ONLN), 1L, 8L));
  command.integer("--jobs", adapter.jobs, 1, 256, "Adapters to run at a time");
}

void add_report_flags(Command& command, conformance::ReportOptions& reports) {
  command.text("--json", reports.json, "Write a JSON report to this file, or to -");
  command.text("--junit", reports.junit, "Write a JUnit XML report to this file, or to -");
  command.text("--html", reports.html, "Write a page, index.html, into this folder");
  command.text("--out", reports.out, "The folder for failed pictures and saved cases");
}

void add_suite_commands(Command& tycho, const Invocation& invocation) {
  add_check(tycho, invocation);
  add_prove(tycho, invocation);
  add_record(tycho, invocation);
  add_serve(tycho);
}

}  // namespace tycho::cli
