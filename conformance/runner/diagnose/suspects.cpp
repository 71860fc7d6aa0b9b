#include "conformance/runner/diagnose/suspects.hpp"

#include <algorithm>
#include <cmath>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// What speaks against one rule. Each share is from 0 to 1.
struct Charge {
  double failures = 0;     // How many cite it, or have a judge's word for it.
  double small_share = 0;  // Their share, with each counted by how small its case is and how few rules it cites.
  double first_share = 0;  // The same, of those that cite it first.
  double symptom_share = 0, hinted_share = 0;
  bool is_judged = false;
  double place_share = 0;  // Of the failures at a key that the rule names.
  double resemblance = 0;
};

double score_of(const Charge& charge, double all_failures, double passes) {
  const double explained = charge.failures / all_failures, failing = charge.failures / (charge.failures + passes + 1);
  // Ochiai's measure, which is the usual one for finding a faulty line from the tests that run it.
  const double ochiai = charge.failures / std::sqrt(all_failures * std::max(charge.failures + passes, 1.0));
  return 2 * ochiai + explained + 1.5 * failing + 3 * charge.small_share + charge.first_share +
         8 * std::sqrt(charge.symptom_share) + charge.hinted_share + charge.place_share + (charge.is_judged ? 2 : 0) +
         3 * charge.resemblance;
}

// How much of what survived shrinking belongs to the rule: its claim names it, or its cases use it and others do not.
double resemblance(const Background& background, const Clues& clues, const Clue& shrunk, const std::string& rule) {
  const Passes& passes = background.passes;
  const auto of_rule = passes.traits_by_rule.find(rule);
  const auto is_citing = [&](const Clue* clue) { return contains(clue->cited, rule); };
  const auto cases = static_cast<double>(count_in(passes.by_rule, rule) + std::ranges::count_if(clues, is_citing));
  double sum = 0, whole = 0;
  for (const std::string& trait : shrunk.traits) {
    auto users = static_cast<double>(of_rule == passes.traits_by_rule.end() ? 0 : count_in(of_rule->second, trait));
    for (const Clue* clue : clues) users += clue->traits.contains(trait) && is_citing(clue) ? 1 : 0;
    const double rarity =
        std::log((static_cast<double>(passes.count) + 2) / (static_cast<double>(count_in(passes.by_trait, trait)) + 1));
    sum += rarity * (users / (cases + 1) + (background.wording.mentions(rule, trait) ? 1 : 0)) / 2;
    whole += rarity;
  }
  return whole > 0 ? sum / whole : 0;
}

}  // namespace

std::vector<std::string> suspects(const Background& background, const Clues& all, const Clue* shrunk) {
  const Clues clues = deepest_among(all);
  const auto count = static_cast<double>(clues.size());
  double smallness = 0;
  for (const Clue* clue : clues) smallness += clue->cited.empty() ? 0 : 1 / static_cast<double>(clue->size);

  std::map<std::string, Charge> charges;
  std::map<std::string, double> by_key;
  for (const Clue* clue : clues) {
    const Outcome& failure = *clue->outcome;
    ++by_key[failure.cause.place.substr(failure.cause.place.rfind('.') + 1)];
    for (const std::string& rule : clue->cited) {
      const double weight = 1 / static_cast<double>(clue->size) / smallness;
      charges[rule].small_share += weight / static_cast<double>(clue->cited.size());
      charges[rule].first_share += rule == clue->cited[0] ? weight : 0;
      charges[rule].failures += contains(failure.judged_rules, rule) ? 0 : 1;
    }
    for (const std::string& rule : failure.judged_rules) {
      charges[rule].is_judged = true;
      ++charges[rule].failures;
    }
    for (const std::string& rule : std::set(clue->hinted.begin(), clue->hinted.end()))
      charges[rule].hinted_share += 1 / count;
    if (!failure.symptom.rule.empty()) charges[failure.symptom.rule].symptom_share += 1 / count;
  }
  if (shrunk) {
    for (const Rule& rule : background.suite.rules) {
      const bool may_apply =
          rule.id.starts_with(shrunk->outcome->module + ".") && rule.level <= shrunk->outcome->test->level;
      if (may_apply || charges.contains(rule.id))
        charges[rule.id].resemblance = resemblance(background, clues, *shrunk, rule.id);
    }
  }

  std::vector<std::pair<double, std::string>> ranked;
  for (auto& [rule, charge] : charges) {
    for (const auto& [key, failures] : by_key)
      charge.place_share += background.wording.mentions(rule, key) ? failures / count : 0;
    ranked.emplace_back(-score_of(charge, count, static_cast<double>(count_in(background.passes.by_rule, rule))), rule);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> rules;
  for (const auto& [score, rule] : ranked) {
    if (score < ranked[0].first / 5) rules.push_back(rule);  // The rest would only lead astray.
  }
  return rules;
}

}  // namespace tycho::conformance
