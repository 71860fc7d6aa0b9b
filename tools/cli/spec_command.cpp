#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "conformance/runner/coverage.hpp"
#include "conformance/runner/load/case_file.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/report/text.hpp"
#include "conformance/site/site.hpp"
#include "tools/cli/suite_commands.hpp"

namespace tycho::cli {
namespace {

using conformance::Rule;
using conformance::Suite;

std::vector<conformance::Citation> shipped_citations(const Suite& suite) {
  std::vector<conformance::Citation> all;
  for (const char* folder : {"reference", "conformance/adapters/reference"}) {
    const auto found = conformance::citations_in(suite, conformance::shipped_folder(folder), folder);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::vector<conformance::Case> shipped_cases(const Suite& suite) {
  return conformance::load_cases(suite, {}, conformance::WantedPictures::unread).cases;
}

int show_coverage(const Suite& suite) {
  const auto cases = shipped_cases(suite);
  const auto citations = shipped_citations(suite);
  const std::vector<std::string> gaps = conformance::coverage_gaps(suite, cases, citations);
  for (const std::string& gap : gaps) fmt::print("{}\n", conformance::printable(gap));
  fmt::print(
      "{} rules, {} cases, {} properties, {} citations: {}\n", suite.rules.size(), cases.size(),
      suite.properties.size(), citations.size(),
      gaps.empty() ? "every rule has an example, a case and a citation" : conformance::counted(gaps.size(), "gap"));
  return gaps.empty() ? 0 : 1;
}

int write_site(const Suite& suite, const std::filesystem::path& folder) {
  const std::size_t pages = site::write_site({suite, shipped_cases(suite), shipped_citations(suite)}, folder);
  fmt::print("{} rules on {} pages: open {}\n", suite.rules.size(), pages,
             conformance::printable((folder / "index.html").string()));
  return 0;
}

int show_rule(const Suite& suite, const Rule& rule) {
  fmt::print("{} ({}, {})\n\n{}\n\nExample: {}\n\n", rule.id, rule.page,
             rule.level == conformance::Level::must ? "must" : "lockstep", rule.claim, rule.example);
  const auto show_users = [&](const char* label, const std::vector<conformance::Candidate>& candidates) {
    for (const conformance::Candidate& each : candidates) {
      if (conformance::contains(each.rules, rule.id)) fmt::print("  {:<8} {}\n", label, each.id);
    }
  };
  show_users("case", conformance::candidates_of(shipped_cases(suite)));
  show_users("property", conformance::candidates_of(suite.properties));
  for (const conformance::Citation& citation : shipped_citations(suite)) {
    if (citation.rule == rule.id) fmt::print("  {:<8} {}\n", "code", citation.place);
  }
  return 0;
}

int list_rules(const Suite& suite, const std::string& prefix) {
  bool any = false;
  for (const Rule& rule : suite.rules) {
    if (!prefix.empty() && !rule.id.starts_with(prefix + ".") && !conformance::matches(prefix, rule.id)) continue;
    // As far as the first sentence that demands something.
    const std::size_t demand = rule.claim.find("MUST"), from = demand == std::string::npos ? 0 : demand;
    fmt::print("{:<34} {}{}\n", rule.id, rule.level == conformance::Level::lockstep ? "(lockstep) " : "",
               rule.claim.substr(0, std::min(rule.claim.find(". ", from), rule.claim.find('\n'))));
    any = true;
  }
  if (!any)
    throw conformance::CannotRun(conformance::unknown_name("rule", prefix, suite.rule_ids()) +
                                 "\n  hint   `tycho spec` lists the rules");
  return 0;
}

}  // namespace

void add_spec_command(Command& tycho) {
  const auto id = std::make_shared<std::string>();
  const auto coverage = std::make_shared<bool>(false);
  const auto folders = std::make_shared<std::vector<std::string>>();
  Command spec = tycho.command("spec", "List the rules, print one with its cases, or write the spec as a site");
  spec.text("RULE", *id, "A rule's id, a start of one such as grid.dirty, or a pattern");
  spec.flag("--coverage", *coverage, "Fail where a rule lacks a case or a citation, or an id is unknown");
  spec.texts("--html", *folders, "Write the whole spec to this folder as a static site, with cases, code and a search");
  spec.action([id, coverage, folders] {
    const Suite& suite = conformance::shipped_suite();
    if (!folders->empty()) {
      if (*coverage || !id->empty() || folders->size() > 1)
        throw conformance::CannotRun("--html writes the whole spec to one folder, and takes no RULE and no --coverage");
      return write_site(suite, folders->front());
    }
    if (*coverage) return show_coverage(suite);
    const Rule* rule = suite.rule(*id);
    return rule ? show_rule(suite, *rule) : list_rules(suite, *id);
  });
}

}  // namespace tycho::cli
