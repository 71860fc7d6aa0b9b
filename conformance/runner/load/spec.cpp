#include "conformance/runner/load/spec.hpp"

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

Rule parse_rule(std::string_view text, const std::string& page) {
  constexpr std::string_view lockstep = "(lockstep)", example = "*Example:*";
  const std::size_t id_end = std::min(text.find("`**"), text.size());
  Rule rule{.id = std::string(text.substr(0, id_end)), .page = page};
  std::string body = trimmed(text.substr(std::min(id_end + 3, text.size())));
  if (body.starts_with(lockstep)) {
    rule.level = Level::lockstep;
    body.erase(0, lockstep.size());
  }
  const std::size_t split = body.find(example);
  rule.claim = trimmed(body.substr(0, split));
  if (split != std::string::npos) rule.example = trimmed(body.substr(split + example.size()));
  return rule;
}

}  // namespace

std::vector<Rule> read_rules(const std::filesystem::path& folder) {
  std::vector<Rule> rules;
  for (const std::filesystem::path& page : files_under(folder, {".md"})) {
    const std::vector<std::string> lines = split_lines(read_text(page));
    for (std::size_t at = 0; at < lines.size(); ++at) {
      if (!lines[at].starts_with(rule_opening)) continue;
      rules.push_back(parse_rule(unquoted(lines, at), "spec/" + page.filename().string()));
    }
  }
  return rules;
}

}  // namespace tycho::conformance
