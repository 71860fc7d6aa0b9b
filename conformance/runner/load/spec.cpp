#include "conformance/runner/load/spec.hpp"

#include <fmt/format.h>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/runner/suite.hpp"

namespace tycho::conformance {
namespace {

constexpr std::string_view rule_opening = "> **`";

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n");
  return first == std::string_view::npos ? ""
                                         : std::string(text.substr(first, text.find_last_not_of(" \n") + 1 - first));
}

// Joins a paragraph's lines, and keeps those of lists and tables apart.
std::string unquoted(const std::vector<std::string>& lines, std::size_t& at) {
  std::string text = lines[at].substr(rule_opening.size());
  while (at + 1 < lines.size() && lines[at + 1].starts_with('>') && !lines[at + 1].starts_with(rule_opening)) {
    const std::string line = trimmed(lines[++at].substr(1));
    const bool opens_block = line.empty() || line[0] == '|' || line.starts_with("- ") || line.find(". ") == 1;
    if (!text.ends_with('\n')) text += opens_block || text.ends_with('|') ? '\n' : ' ';
    text += line;
  }
  return text;
}

// A mark of level that is written in any other way would leave the rule at `must` unseen.
Rule parse_rule(std::string_view text, const std::string& page, std::size_t line) {
  constexpr std::string_view lockstep = "(lockstep)", example = "*Example:*";
  const auto require = [&](bool holds, const char* what) {
    if (!holds) throw CannotRun(fmt::format("{}:{}: a rule does not parse: {}", page, line, what));
  };
  const std::size_t id_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-");
  require(id_end != std::string_view::npos && text.substr(id_end).starts_with("`** "), "its id must stand as **`id`**");
  Rule rule{.id = std::string(text.substr(0, id_end)), .page = page};
  require(rule.id.find('.') != std::string::npos, "its id must have a dot");
  std::string body = trimmed(text.substr(id_end + 3));
  if (body.starts_with(lockstep)) {
    rule.level = Level::lockstep;
    body.erase(0, lockstep.size());
  }
  const std::size_t split = body.find(example);
  rule.claim = trimmed(body.substr(0, split));
  if (split != std::string::npos) rule.example = trimmed(body.substr(split + example.size()));
  require(!rule.claim.empty(), "it has no claim");
  const std::string opening =
      lower_case(rule.claim.substr(std::min(rule.claim.find_first_not_of("*_[ "), rule.claim.size())));
  require(!opening.starts_with('(') && !opening.starts_with("lockstep"),
          "its conformance level must be written (lockstep), straight after its id");
  return rule;
}

}  // namespace

std::vector<Rule> read_rules(const std::filesystem::path& folder) {
  std::vector<Rule> rules;
  for (const std::filesystem::path& page : files_under(folder, {".md"})) {
    const std::vector<std::string> lines = split_lines(read_text(page));
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const std::size_t line = at + 1;
      if (lines[at].starts_with(rule_opening)) {
        rules.push_back(parse_rule(unquoted(lines, at), "spec/" + page.filename().string(), line));
      } else if (lines[at].starts_with('>') && lines[at].find("MUST") != std::string::npos) {
        parse_rule("", "spec/" + page.filename().string(), line);  // A claim with no id.
      }
    }
  }
  return rules;
}

}  // namespace tycho::conformance
