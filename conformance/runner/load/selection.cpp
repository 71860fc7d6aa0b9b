#include "conformance/runner/load/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "conformance/runner/load/files.hpp"
#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

struct Shard {
  std::uint32_t number = 1, count = 1;
};

Shard parse_shard(const std::string& text) {
  Shard shard;
  if (text.empty()) return shard;
  const auto read = [](std::string_view digits, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size();
  };
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos || !read(text.substr(0, slash), shard.number) ||
      !read(text.substr(slash + 1), shard.count) || shard.number < 1 || shard.number > shard.count) {
    throw CannotRun("--shard takes I/N with I from 1 to N, not " + text);
  }
  return shard;
}

// One flag's values, each of which must let some candidate through where `noun` is given.
template <typename Test>
void filter_by(std::vector<bool>& chosen, const std::vector<Candidate>& candidates, const char* flag,
               const std::vector<std::string>& values, const std::string& noun, Test lets_through) {
  if (values.empty()) return;
  std::vector<bool> through(candidates.size());
  for (const std::string& value : values) {
    bool any = false;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (lets_through(value, candidates[i])) through[i] = any = true;
    }
    if (!any && !noun.empty()) throw CannotRun(fmt::format("no {} matches {}", noun, shell_command({flag, value})));
  }
  for (std::size_t i = 0; i < candidates.size(); ++i) chosen[i] = chosen[i] && through[i];
}

// The longest run of letters that every match of the pattern holds.
std::string_view plain_part_of(std::string_view pattern) {
  std::string_view longest;
  for (pattern = pattern.substr(0, pattern.find_first_of("[\\")); !pattern.empty();) {
    const std::string_view part = pattern.substr(0, pattern.find_first_of("*?"));
    if (part.size() > longest.size()) longest = part;
    pattern.remove_prefix(std::min(part.size() + 1, pattern.size()));
  }
  return longest;
}

std::string unknown_rule(const Suite& suite, const std::string& pattern) {
  const std::vector<std::string> ids = suite.rule_ids();
  if (std::ranges::any_of(ids, [&](const std::string& id) { return id.starts_with(pattern + "."); }))
    return unknown_name("rule", pattern, {}) + "; all that begin so are " + shell_command({"--rule", pattern + ".*"});
  if (pattern.find_first_of("*?[") != std::string::npos) return "no rule matches " + shell_command({"--rule", pattern});
  return unknown_name("rule", pattern, ids);
}

// Holds candidates to --op.
class OpFilter {
 public:
  OpFilter(const Suite& suite, const Selection& selection, const std::vector<Candidate>& candidates)
      : suite_(suite), selection_(selection), candidates_(candidates), ops_(suite, selection.ops) {}

  // Keeps in `wanted` those with a run that needs no other op.
  void narrow(std::vector<bool>& wanted, const CallsOf& calls_of, Results& results) {
    if (ops_.are_all()) return;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      wanted[i] = wanted[i] && ops_.has_any_of(candidates_[i].module);
      if (!wanted[i]) continue;
      const std::set<Ops> runs = calls_of(i);
      const auto fits = [&](const Ops& run) { return ops_.lacking_from(run).empty(); };
      const auto calls_one = [&](const Ops& run) { return ops_.lacking_from(run).size() < run.size(); };
      const bool held_back = candidates_[i].level == Level::lockstep && !selection_.lockstep;
      wanted[i] = std::ranges::any_of(runs, fits);
      if (!wanted[i] && !held_back && std::ranges::any_of(runs, calls_one)) ++results.ops_left_out;
      (held_back ? held_back_ : open_).push_back(runs);
    }
    // A pass must not seem to speak for an op that was never called. But other filters leave ops out on purpose, and
    // a property need not call each op that the cases need.
    const bool is_narrowed = !selection_.modules.empty() || !selection_.only.empty() || !selection_.rules.empty();
    std::vector<std::string> uncalled;
    for (const std::string& pattern : selection_.ops) {
      if (std::string why = why_uncalled(pattern, results.noun); !why.empty()) uncalled.push_back(std::move(why));
    }
    if (uncalled.size() == selection_.ops.size() || (!uncalled.empty() && !is_narrowed && !results.seed))
      throw CannotRun(joined(uncalled, "\n"));
    if (!is_narrowed) results.remarks.insert(results.remarks.end(), uncalled.begin(), uncalled.end());
  }

 private:
  using Runs = std::vector<std::set<Ops>>;  // Of each candidate.

  // What each run that calls one of `named` lacks, with the count of candidates that have such a run.
  std::map<Ops, std::size_t> lacks_of(const Runs& candidates, const Ops& named) const {
    std::map<Ops, std::size_t> counts;
    for (const std::set<Ops>& runs : candidates) {
      std::set<Ops> lacks;
      for (const Ops& run : runs) {
        if (std::ranges::find_first_of(run, named) != run.end()) lacks.insert(ops_.lacking_from(run));
      }
      for (const Ops& lack : lacks) ++counts[lack];
    }
    return counts;
  }

  // Empty where something that runs calls an op of the pattern.
  std::string why_uncalled(const std::string& pattern, const std::string& noun) const {
    const Ops named = ops_named_by(suite_, pattern);
    const std::map<Ops, std::size_t> open = lacks_of(open_, named), held_back = lacks_of(held_back_, named);
    if (open.contains(Ops())) return "";
    const std::string start = fmt::format("no {} to run for {}: ", noun, shell_command({"--op", pattern}));
    if (open.empty() && held_back.empty()) return start + "none that is chosen calls it";
    if (open.empty() && held_back.contains(Ops())) return start + "all that call it need --lockstep";
    const auto& [fewest, count] = *std::ranges::min_element(open.empty() ? held_back : open, {}, [](const auto& entry) {
      return std::pair(entry.first.size(), SIZE_MAX - entry.second);
    });
    std::vector<std::string> flags;
    for (const std::string& op : fewest) flags.insert(flags.end(), {"--op", op});
    if (open.empty()) flags.emplace_back("--lockstep");
    return fmt::format("{}each needs other ops too; the fewest to add, for {}: {}", start, counted(count, noun),
                       shell_command(flags));
  }

  const Suite& suite_;
  const Selection& selection_;
  const std::vector<Candidate>& candidates_;
  ChosenOps ops_;
  Runs open_, held_back_;
};

// A misspelt name would leave a whole module out, and the run would pass.
void check_listed_modules(const Suite& suite, Results& results) {
  for (const std::string& name : results.implementation.modules) {
    if (suite.module(name)) continue;
    const std::string complaint = "the adapter's hello lists an " + unknown_name("module", name, suite.module_names());
    const std::optional<std::string> meant = nearest_name(name, suite.module_names());
    if (meant && !contains(results.implementation.modules, *meant)) throw CannotRun(complaint);
    results.remarks.push_back("the adapter lists the module " + to_brief_json(name, 80) +
                              ", which this suite does not have");
  }
}

}  // namespace

bool Selection::covers(const std::string& id) const {
  return rules.empty() && ops.empty() && (modules.empty() || contains(modules, id.substr(0, id.find('/')))) &&
         (only.empty() || std::ranges::any_of(only, [&](const std::string& pattern) { return matches(pattern, id); }));
}

bool Selection::may_be_in(const std::string& module, std::string_view text) const {
  if (only.empty()) return !rules.empty() || modules.empty() || contains(modules, module);
  return std::ranges::any_of(only, [&](const std::string& pattern) {
    const std::string_view part = plain_part_of(pattern);
    return std::search(text.begin(), text.end(), std::boyer_moore_horspool_searcher(part.begin(), part.end())) !=
           text.end();
  });
}

std::uint32_t id_hash(std::string_view id) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : id) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  return hash;
}

std::vector<Candidate> candidates_of(const std::vector<Case>& cases) {
  std::vector<Candidate> candidates;
  for (const Case& test : cases) {
    candidates.push_back({test.id, test.module, test.rules, test.level});
    std::vector<std::string>& rules = candidates.back().rules;
    for (const Step& step : test.steps) rules.insert(rules.end(), step.rules.begin(), step.rules.end());
  }
  return candidates;
}

std::vector<Candidate> candidates_of(const std::vector<Property>& properties) {
  std::vector<Candidate> candidates;
  for (const Property& each : properties) candidates.push_back({each.id, each.module(), each.rules, each.level});
  return candidates;
}

std::vector<std::size_t> choose(const Suite& suite, const Selection& selection,
                                const std::vector<Candidate>& candidates, const CallsOf& calls_of, Results& results) {
  parse_shard(selection.shard);
  for (const std::string& module : selection.modules) {
    if (!suite.module(module)) throw CannotRun(unknown_name("module", module, suite.module_names()));
  }
  for (const std::string& rule : selection.rules) {
    if (std::ranges::none_of(suite.rules, [&](const Rule& each) { return matches(rule, each.id); }))
      throw CannotRun(unknown_rule(suite, rule));
  }
  OpFilter by_op(suite, selection, candidates);
  std::vector<bool> wanted(candidates.size(), true);
  // With --only, the candidates may be just those that it could match.
  const std::string noun_of_all = selection.only.empty() ? results.noun : "";
  filter_by(wanted, candidates, "--module", selection.modules, noun_of_all,
            [](const std::string& module, const Candidate& each) { return each.module == module; });
  filter_by(wanted, candidates, "--only", selection.only, results.noun,
            [](const std::string& pattern, const Candidate& each) { return matches(pattern, each.id); });
  filter_by(wanted, candidates, "--rule", selection.rules, noun_of_all,
            [](const std::string& pattern, const Candidate& each) {
              return std::ranges::any_of(each.rules, [&](const std::string& rule) { return matches(pattern, rule); });
            });
  if (std::ranges::count(wanted, true) > 0) by_op.narrow(wanted, calls_of, results);

  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const bool held_back = candidates[i].level == Level::lockstep && !selection.lockstep;
    if (wanted[i] && held_back) ++results.lockstep_left_out;
    if (wanted[i] && !held_back) chosen.push_back(i);
  }
  if (!chosen.empty()) return chosen;
  const char* why = results.lockstep_left_out > 0 ? "all that match need --lockstep"
                    : candidates.empty()          ? "there is none"
                                                  : "none matches all the filters";
  throw CannotRun(fmt::format("no {} to run: {}", results.noun, why));
}

void narrow_to_shard(std::vector<std::size_t>& chosen, const Selection& selection,
                     const std::vector<Candidate>& candidates, const std::string& noun) {
  const Shard shard = parse_shard(selection.shard);
  std::erase_if(chosen,
                [&](std::size_t index) { return id_hash(candidates[index].id) % shard.count != shard.number - 1; });
  if (chosen.empty())
    throw CannotRun(fmt::format("no {} to run: shard {} is empty; use fewer shards", noun, selection.shard));
}

void narrow_to_subject(const Suite& suite, std::vector<std::size_t>& chosen, const Selection& selection,
                       const std::vector<Candidate>& candidates, Results& results) {
  check_listed_modules(suite, results);
  const std::vector<std::string>& listed = results.implementation.modules;
  const std::string listing = (results.standard ? "the two adapters share " : "the adapter lists ") +
                              (listed.empty() ? "no module" : "only " + joined(listed, ", ").substr(0, 300));
  for (const std::string& module : selection.modules) {
    if (!contains(listed, module)) throw CannotRun(fmt::format("--module {} is required, but {}", module, listing));
  }
  for (const std::string& op : selection.ops) {
    const std::string module = op.substr(0, op.find('.'));
    if (suite.module(module) && !contains(listed, module))
      throw CannotRun(fmt::format("{} is required, but {}", shell_command({"--op", op}), listing));
  }
  for (const std::size_t index : chosen) {
    const Candidate& each = candidates[index];
    if (!contains(listed, each.module)) results.left_out[each.module].push_back(each.id);
    for (const std::string& rule : std::set(each.rules.begin(), each.rules.end())) ++results.asked_by_rule[rule];
  }
  std::erase_if(chosen, [&](std::size_t index) { return !contains(listed, candidates[index].module); });
  if (!chosen.empty()) return;
  const std::string shard = selection.shard.empty() ? "" : " in shard " + selection.shard;
  throw CannotRun(fmt::format("no {} to run{}: {}", results.noun, shard, listing));
}

}  // namespace tycho::conformance
