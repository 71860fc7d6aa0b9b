#include "conformance/runner/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conformance/runner/judge/shape.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/selection.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

std::string topic_of(const std::string& id) { return id.substr(0, id.find('.')); }

std::vector<std::string> cited_in(const std::string& line, const std::set<std::string>& topics) {
  std::vector<std::string> ids;
  for (std::size_t open = line.find('[', line.find("//")); open != std::string::npos; open = line.find('[', open + 1)) {
    const std::size_t close =
        line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-", open + 1);
    if (close == std::string::npos || line[close] != ']') continue;
    const std::string id = line.substr(open + 1, close - open - 1);
    if (id.find('.') != std::string::npos && topics.contains(topic_of(id))) ids.push_back(id);
  }
  return ids;
}

class GapFinder {
 public:
  explicit GapFinder(const Suite& suite) : suite_(suite) {}

  void require_known(const std::vector<std::string>& ids, const std::string& user) {
    for (const std::string& id : ids) {
      if (!suite_.rule(id)) gaps.push_back(user + ": " + unknown_name("rule", id, suite_.rule_ids()));
    }
  }

  void look_at_cases(const std::vector<Case>& cases) {
    for (const Candidate& test : candidates_of(cases)) {
      if (test.rules.empty()) gaps.push_back("case " + test.id + " names no rule");
      require_known(test.rules, "case " + test.id);
      for (const std::string& id : test.rules) {
        const Rule* rule = suite_.rule(id);
        if (rule && rule->level == Level::lockstep && test.level == Level::must) {
          gaps.push_back(
              fmt::format("case {} pins the lockstep rule {}, so it needs \"level\": \"lockstep\"", test.id, id));
        }
        pinned_.insert(id);
      }
    }
    for (const Case& test : cases) {
      for (const Step& step : test.steps) called_.insert(test.module + " " + step.op);
      look_at_calls(test);
    }
  }

  void look_at_calls(const Case& test) {
    const auto wants_refusal = [](const Step& step) { return step.want && is_refusal(*step.want); };
    for (const Slip& slip : slips_in(suite_, test)) {
      const bool pins_refusal =
          slip.step ? wants_refusal(test.steps[*slip.step]) : std::ranges::all_of(test.steps, wants_refusal);
      if (test.level == Level::must || !pins_refusal)
        gaps.push_back("a malformed call, which only a lockstep case may make, to want its refusal: " + slip.text);
    }
    for (const std::size_t step : unrecorded_steps(suite_, test))
      gaps.push_back(fmt::format("case {}, step {}: it has not been recorded", test.id, step + 1));
  }

  void look_at_rules(const std::vector<Citation>& citations) {
    std::set<std::string> cited, seen;
    for (const Citation& citation : citations) {
      require_known({citation.rule}, citation.place);
      cited.insert(citation.rule);
    }
    for (const Rule& rule : suite_.rules) {
      const std::string name = fmt::format("rule {} ({})", rule.id, rule.page);
      if (!seen.insert(rule.id).second) gaps.push_back(name + " is defined twice");
      if (rule.example.empty()) gaps.push_back(name + " has no example");
      if (!pinned_.contains(rule.id)) gaps.push_back(name + " has no case");
      if (!cited.contains(rule.id)) gaps.push_back(name + " is not cited in the reference");
    }
  }

  void look_at_modules() {
    for (const Module& module : suite_.modules) {
      for (const Op& op : module.declared.ops) {
        if (op.rules.empty()) gaps.push_back(fmt::format("op {} {} names no rule", module.name, op.name));
        require_known(op.rules, "op " + module.name + " " + op.name);
        if (!called_.contains(module.name + " " + op.name))
          gaps.push_back(fmt::format("op {} {} is in no case", module.name, op.name));
      }
    }
    for (const Property& property : suite_.properties) {
      if (property.rules.empty()) gaps.push_back("property " + property.id + " names no rule");
      require_known(property.rules, "property " + property.id);
    }
  }

  std::vector<std::string> gaps;

 private:
  const Suite& suite_;
  std::set<std::string> pinned_, called_;
};

}  // namespace

std::vector<Citation> citations_in(const Suite& suite, const std::filesystem::path& folder,
                                   const std::string& shown_as) {
  std::set<std::string> topics;
  for (const Rule& rule : suite.rules) topics.insert(topic_of(rule.id));
  std::vector<Citation> citations;
  for (const std::filesystem::path& file : files_under(folder, {".cpp", ".hpp", ".glsl", ".vert", ".frag"})) {
    if (file.string().ends_with("_test.cpp")) continue;
    const std::vector<std::string> lines = split_lines(read_text(file));
    for (std::size_t index = 0; index < lines.size(); ++index) {
      for (const std::string& id : cited_in(lines[index], topics)) {
        citations.push_back(
            {id, fmt::format("{}/{}:{}", shown_as, file.lexically_relative(folder).string(), index + 1)});
      }
    }
  }
  return citations;
}

std::vector<std::string> coverage_gaps(const Suite& suite, const std::vector<Case>& cases,
                                       const std::vector<Citation>& citations) {
  GapFinder finder(suite);
  finder.look_at_cases(cases);
  finder.look_at_rules(citations);
  finder.look_at_modules();
  return finder.gaps;
}

}  // namespace tycho::conformance
