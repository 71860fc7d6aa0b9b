#include "tools/cli/command.hpp"

#include <CLI/CLI.hpp>

#include "tools/cli/parse.hpp"

namespace tycho::cli {
namespace {

void explain(const CLI::App& app, const CLI::ParseError& error, const std::vector<std::string>& words) {
  if (dynamic_cast<const CLI::RequiredError*>(&error)) {
    // A misspelt command is also a missing one, and the spelling is the more useful complaint.
    const bool misspelt = app.remaining_size(true) > 0;
    std::cerr << (misspelt ? CLI::ExtrasError(app.remaining(true)).what() : error.what()) << "\n\n" << app.help();
    return;
  }
  app.exit(error);
  if (dynamic_cast<const CLI::ExtrasError*>(&error) && takes_adapter(words[0]))
    std::cerr << "An adapter's command goes after --, as in: tycho check -- ./adapter\n";
}

}  // namespace

bool takes_adapter(const std::string& command) {
  return command == "check" || command == "prove" || command == "record" || command == "golden" || command == "render";
}

Command Command::command(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  const auto known = app_->get_subcommands([&](CLI::App* other) { return other->get_name() == name; });
  return {known.empty() ? *app_->add_subcommand(name, help) : *known[0], *chosen_};
}

void Command::flag(const std::string& name, bool& variable, const std::string& help) {
  app_->add_flag(name, variable, help);
}

void Command::text(const std::string& name, std::string& variable, const std::string& help, Need need) {
  app_->add_option(name, variable, help)
      ->required(need == Need::required)
      ->default_str(variable)
      ->trigger_on_parse(need == Need::optional && name.starts_with('-'));
}

void Command::parsed_text(const std::string& name, const std::string& help,
                          const std::function<void(const std::string&)>& take) {
  app_->add_option_function<std::string>(name, take, help);
}

void Command::texts(const std::string& name, std::vector<std::string>& variable, const std::string& help) {
  if (!name.starts_with('-')) {
    app_->add_option(name, variable, help);
    return;
  }
  // As a list, CLI11 would take "[a,b]" apart, and swallow the "--" that follows.
  const auto add = [&variable](const std::string& value) { variable.push_back(value); };
  app_->add_option(name, help)->each(add)->type_name("TEXT")->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Command::choice(const std::string& name, std::string& variable, const std::vector<std::string>& choices,
                     const std::string& help) {
  app_->add_option(name, variable, help)->check(CLI::IsMember(choices))->default_str(variable);
}

void Command::integer(const std::string& name, int& variable, int least, int most, const std::string& help) {
  app_->add_option(name, variable, help)
      ->check(CLI::Range(least, most).description(""))
      ->default_str(variable < least ? "" : std::to_string(variable));
}

void Command::number(const std::string& name, double& variable, double least, double most, const std::string& help) {
  const auto store = [=, &variable](const double& value) {
    if (!(value >= least && value <= most)) {  // NaN too.
      throw CLI::ValidationError(
          name, "expected a number from " + CLI::detail::to_string(least) + " to " + CLI::detail::to_string(most));
    }
    variable = value;
  };
  app_->add_option_function<double>(name, store, help)
      ->default_str(variable < least ? "" : CLI::detail::to_string(variable));
}

void Command::seed(const std::string& name, std::optional<std::uint32_t>& variable, const std::string& help) {
  const auto store = [name, &variable](const double& value) {
    if (!(value >= 0 && value <= UINT32_MAX && value == std::floor(value))) {
      throw CLI::ValidationError(name, "expected a whole number from 0 to 4294967295");
    }
    variable = static_cast<std::uint32_t>(value);
  };
  app_->add_option_function<double>(name, store, help)->type_name("UINT");
}

void Command::action(std::function<int()> run) {
  app_->callback([chosen = chosen_, run = std::move(run)] { chosen->run = run; });
}

void Command::on_failure(std::function<void(const std::string&)> tidy) {
  app_->preparse_callback([chosen = chosen_, tidy = std::move(tidy)](std::size_t) { chosen->on_failure = tidy; });
}

int parse_and_run(const std::vector<std::string>& words, const std::string& description, const std::string& version,
                  const std::function<void(Command&)>& add_commands) {
  CLI::App app(description, "tycho");
  app.set_version_flag("--version", version);
  Command::Chosen chosen;
  Command root(app, chosen);
  add_commands(root);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    return chosen.run();
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    explain(app, error, words);
    chosen.on_failure(error.what());
    return 2;
  } catch (const std::exception& error) {
    chosen.on_failure(error.what());
    throw;
  }
}

}  // namespace tycho::cli
