#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace tycho::conformance {
struct Invocation;
}

namespace tycho::cli {

using conformance::Invocation;

// A command's flags, bound to variables that must outlive the parse. It keeps CLI11, which is slow to compile, in one
// file. A name without dashes is a positional argument. A variable's value is the default.
class Command {
 public:
  enum class Need { optional, required };

  // What the command that was named does.
  struct Chosen {
    std::function<int()> run;
    std::function<void(const std::string& why)> on_failure = [](const std::string&) {};
  };

  Command(CLI::App& app, Chosen& chosen) : app_(&app), chosen_(&chosen) {}

  // The subcommand of that name, added if it is new.
  Command command(const std::string& name, const std::string& help);
  void flag(const std::string& name, bool& variable, const std::string& help);
  void text(const std::string& name, std::string& variable, const std::string& help, Need need = Need::optional);
  // Given at most once. `take` gets its value, though that be empty.
  void parsed_text(const std::string& name, const std::string& help,
                   const std::function<void(const std::string&)>& take);
  // One value each time that the flag is given. A positional argument takes all that is left, as after "--".
  void texts(const std::string& name, std::vector<std::string>& variable, const std::string& help);
  void choice(const std::string& name, std::string& variable, const std::vector<std::string>& choices,
              const std::string& help);
  void integer(const std::string& name, int& variable, int least, int most, const std::string& help);
  void number(const std::string& name, double& variable, double least, double most, const std::string& help);
  void seed(const std::string& name, std::optional<std::uint32_t>& variable, const std::string& help);
  // What the command does. It answers the exit code; CannotRun and Refusal are printed, and give 2.
  void action(std::function<int()> run);
  // What it does when it cannot run, for bad usage too. Its text flags are set as far as they were read.
  void on_failure(std::function<void(const std::string& why)> tidy);

 private:
  CLI::App* app_;
  Chosen* chosen_;
};

// A module adds its own commands in modules/MODULE.cpp, as `void add_MODULE_commands(Command& tycho, const Invocation&
// invocation)`.

}  // namespace tycho::cli
