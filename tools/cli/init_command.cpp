#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "tools/cli/suite_commands.hpp"
#include "tools/init/skeleton.hpp"

namespace tycho::cli {
namespace {

using conformance::CannotRun;
using conformance::printable;
using conformance::shell_command;

struct InitOptions {
  std::string language, folder;
  std::vector<std::string> modules;
};

init::Language language_named(const std::string& name) {
  std::vector<std::string> names;
  for (const init::Language& language : {init::python(), init::javascript(), init::rust(), init::cpp()}) {
    if (language.name == name) return language;
    names.push_back(language.name);
  }
  throw CannotRun(conformance::unknown_name("language", name, names));
}

// In the order given, each once.
std::vector<std::string> chosen_modules(const conformance::Suite& suite, const std::vector<std::string>& named) {
  std::vector<std::string> modules;
  for (const std::string& name : named.empty() ? suite.module_names() : named) {
    if (!suite.module(name)) throw CannotRun(conformance::unknown_name("module", name, suite.module_names()));
    if (!conformance::contains(modules, name)) modules.push_back(name);
  }
  // The simplest module is the one to begin with.
  if (named.empty())
    std::stable_partition(modules.begin(), modules.end(), [](const std::string& name) { return name == "grid"; });
  return modules;
}

int run_init(const InitOptions& options, const std::string& program) {
  if (options.folder.empty()) throw CannotRun("the folder's name is empty");
  const conformance::Suite& suite = conformance::shipped_suite();
  const init::Language language = language_named(options.language);
  const std::vector<std::string> modules = chosen_modules(suite, options.modules);
  const init::Written written = init::write_skeleton(suite, language, modules, options.folder);

  fmt::print("Wrote {} in {}, for {}.\n", conformance::counted(written.files.size(), "file"), printable(options.folder),
             conformance::joined(modules, ", "));
  if (written.entries.empty()) {
    fmt::print("Its README.md has the steps. First see it run; every call is unsupported until you port it:\n\n");
  } else {
    fmt::print(
        "No file was changed, so add this to the top of {}:\n\n{}\nand this to its list of modules:\n\n{}\nThen:\n\n",
        language.list_file, written.imports, written.entries);
  }
  // The command goes to another folder, from which a relative path would not find this program.
  const std::string tycho =
      program.find('/') == std::string::npos ? program : std::filesystem::absolute(program).lexically_normal().string();
  const std::string folder = options.folder.starts_with('-') ? "./" + options.folder : options.folder;
  std::vector<std::string> steps;
  if (folder != ".") steps.push_back(shell_command({"cd", folder}));
  if (!language.build.empty()) steps.push_back(language.build);
  steps.push_back(fmt::format("{} check -- {}", shell_command({tycho}), language.adapter));
  fmt::print("  {}\n", printable(conformance::joined(steps, " && ")));
  return 0;
}

}  // namespace

void add_init_command(Command& tycho, const Invocation& invocation) {
  const auto options = std::make_shared<InitOptions>();
  Command command = tycho.command("init", "Write the skeleton of a port, or add modules to one. It replaces no file");
  command.text("--lang", options->language, "python, javascript, rust or cpp", Command::Need::required);
  command.texts("--module", options->modules, "A module to port; may be repeated. By default, all");
  command.text("DIR", options->folder, "The port's folder", Command::Need::required);
  command.action([options, program = invocation.program] { return run_init(*options, program); });
}

}  // namespace tycho::cli
