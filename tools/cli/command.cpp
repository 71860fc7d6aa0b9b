#include "tools/cli/command.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdlib>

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

// Decimal alone, and else NaN. CLI11 would read 070 as octal and 0x70 as hex.
double decimal(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const bool is_decimal =
      !text.empty() && *end == '\0' && text.find_first_not_of("0123456789+-.eE") == std::string::npos;
  return is_decimal ? value : std::nan("");
}

CLI::Option* add_whole(CLI::App& app, const std::string& name, std::int64_t least, std::int64_t most,
                       const std::string& help, const std::function<void(std::int64_t)>& store) {
  const auto read = [=](const std::string& text) {
    const double value = decimal(text);
    if (!(value >= static_cast<double>(least) && value <= static_cast<double>(most) && value == std::floor(value))) {
      throw CLI::ValidationError(name, "expected a whole number from " + std::to_string(least) + " to " +
                                           std::to_string(most) + " in decimal, not " + text);
    }
    store(static_cast<std::int64_t>(value));
  };
  return app.add_option_function<std::string>(name, read, help);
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
  add_whole(*app_, name, least, most, help, [&variable](std::int64_t value) { variable = static_cast<int>(value); })
      ->type_name("INT")
      ->default_str(variable < least ? "" : std::to_string(variable));
}

void Command::number(const std::string& name, double& variable, double least, double most, const std::string& help) {
  const auto read = [=, &variable](const std::string& text) {
    const double value = decimal(text);
    if (!(value >= least && value <= most)) {  // NaN too.
      throw CLI::ValidationError(name, "expected a number from " + CLI::detail::to_string(least) + " to " +
                                           CLI::detail::to_string(most) + " in decimal, not " + text);
    }
    variable = value;
  };
  app_->add_option_function<std::string>(name, read, help)
      ->type_name("FLOAT")
      ->default_str(variable < least ? "" : CLI::detail::to_string(variable));
}

void Command::seed(const std::string& name, std::optional<std::uint32_t>& variable, const std::string& help) {
  const auto store = [&variable](std::int64_t value) { variable = static_cast<std::uint32_t>(value); };
  add_whole(*app_, name, 0, UINT32_MAX, help, store)->type_name("UINT");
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
