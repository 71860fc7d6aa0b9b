#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/version.hpp"
#include "tools/cli/parse.hpp"
#include "tools/cli/suite_commands.hpp"

namespace tycho::cli {

#define TYCHO_EACH(module) void add_##module##_commands(Command& tycho, const Invocation& invocation);
#include "generated/commands.inc"
#undef TYCHO_EACH

namespace {

int run(const std::vector<std::string>& all) {
  const auto dashes = std::find(all.begin() + 1, all.end(), "--");
  if (dashes == all.end() - 1) throw conformance::CannotRun("an adapter's command must follow --");
  const Invocation invocation{
      all[0], {all.begin() + 1, dashes}, {dashes == all.end() ? dashes : dashes + 1, all.end()}};
  if (dashes != all.end() && !takes_adapter(all[1])) {
    throw conformance::CannotRun("only check, prove, record, golden and render take an adapter after --");
  }
  const char* description =
      "Tycho's conformance suite. Exit codes: 0 conforms, 1 does not, 2 could not run.\n"
      "To test your own implementation: tycho check -- ./your-adapter";
  return parse_and_run(invocation.words, description, std::string("tycho ") + suite_version, [&](Command& tycho) {
    add_suite_commands(tycho, invocation);
    add_spec_command(tycho);
    add_init_command(tycho, invocation);
#define TYCHO_EACH(module) add_##module##_commands(tycho, invocation);
#include "generated/commands.inc"
#undef TYCHO_EACH
  });
}

// A closed standard stream's number would go to the next file that is opened. Writing to this one fails, as it should.
void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void require_output_written() {
  if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout))
    throw conformance::CannotRun("cannot write to standard output: it is closed, or its disk is full");
}

int could_not_run(const std::exception& error) {
  std::cerr << "tycho: ";
  for (const std::string& line : conformance::split_lines(error.what()))
    std::cerr << conformance::printable(line) << '\n';
  return 2;
}

}  // namespace
}  // namespace tycho::cli

int main(int argc, char** argv) {
  tycho::cli::hold_closed_streams();
  try {
    const int code = tycho::cli::run({argv, argv + argc});
    tycho::cli::require_output_written();
    return code;
  } catch (const std::exception& error) {
    return tycho::cli::could_not_run(error);
  }
}
