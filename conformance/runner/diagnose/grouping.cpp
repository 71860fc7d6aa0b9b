#include "conformance/runner/diagnose/grouping.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {
namespace {

// A group joins an earlier one at this likeness. The same spot alone is not enough, nor is the same family of rules.
constexpr double enough_likeness = 2.5;

// "move.ladder" of "move.ladder.leap".
std::string family_of(const std::string& rule) { return rule.substr(0, rule.find('.', rule.find('.') + 1)); }

struct Group {
  Group(std::string seed_rule, const Clues& seeds, const Departure* shown)
      : rule(std::move(seed_rule)), departure(shown), shared(seeds[0]->traits) {
    for (const Clue* clue : seeds)
      std::erase_if(shared, [&](const std::string& trait) { return !clue->traits.contains(trait); });
    take(seeds);
  }

  void take(const Clues& more) {
    for (const Clue* clue : more) {
      clues.push_back(clue);
      for (const std::string& each : clue->rules()) ++rules[each];
      ++spots[clue->spot];
      calls.insert(clue->call);
      modules.insert(clue->outcome->module);
      if (!clue->complaint.empty()) complaints.insert(clue->complaint);
    }
  }

  double mean(const std::function<double(const Clue&)>& measure) const {
    double sum = 0;
    for (const Clue* clue : clues) sum += measure(*clue);
    return sum / static_cast<double>(clues.size());
  }

  // 1 for what half of its failures have, or more. A few may be another bug's, and must not draw the rest of those in.
  double how_usual(const std::map<std::string, std::size_t>& counts, const std::string& key) const {
    return std::min(1.0, 2 * static_cast<double>(count_in(counts, key)) / static_cast<double>(clues.size()));
  }

  // These three are of the failures that began it.
  std::string rule;  // Empty where they point at none.
  const Departure* departure;
  Traits shared;

  Clues clues;
  std::map<std::string, std::size_t> rules, spots;
  std::set<std::string> calls, modules, complaints;
};

// Takes out of `clues` those of one op that point at the likeliest rule, or else those at one spot.
Group next_group(const Background& background, const std::vector<Departure>& departures, Clues& clues) {
  const auto take_out = [&](const std::function<bool(const Clue*)>& belongs) {
    const auto rest = std::stable_partition(clues.begin(), clues.end(), belongs);
    const Clues taken(clues.begin(), rest);
    clues.erase(clues.begin(), rest);
    return taken;
  };
  for (const std::string& rule : suspects(background, clues)) {
    std::map<std::string, std::size_t> by_call;
    for (const Clue* clue : clues) by_call[clue->call] += clue->rules().contains(rule) ? 1 : 0;
    const std::string call =
        std::ranges::max_element(by_call, {}, [](const auto& entry) { return entry.second; })->first;
    const Departure* departure = departure_shown(departures, rule, clues);
    const Clues seeds = take_out([&](const Clue* clue) { return clue->call == call && clue->rules().contains(rule); });
    if (!seeds.empty()) return {rule, seeds, departure};
  }
  const Clue& smallest = *std::ranges::min(deepest_among(clues), {}, &Clue::size);
  return {"", take_out([&](const Clue* clue) { return clue->spot == smallest.spot; }), nullptr};
}

// How well the best trait that both have tells their failures from the passes, from 0 to 1.
double telling_trait(const Passes& passes, const Group& earlier, const Group& later) {
  const auto failures = static_cast<double>(earlier.clues.size() + later.clues.size());
  double best = 0;
  for (const std::string& trait : later.shared) {
    if (earlier.shared.contains(trait))
      best = std::max(best, failures / (failures + static_cast<double>(count_in(passes.by_trait, trait))));
  }
  return best;
}

double likeness(const Background& background, const Group& earlier, const Group& later) {
  if (earlier.departure && later.departure && earlier.departure != later.departure) return 0;
  const double wording = background.wording.likeness(earlier.rule, later.rule),
               trait = telling_trait(background.passes, earlier, later);
  return later.mean([&](const Clue& clue) {
    double cited = 0;
    bool is_of_family = false;
    for (const std::string& rule : clue.rules()) {
      cited = std::max(cited, earlier.how_usual(earlier.rules, rule));
      is_of_family = is_of_family || family_of(rule) == family_of(earlier.rule);
    }
    const bool is_in_module = earlier.modules.contains(clue.outcome->module);
    double sum = (is_of_family ? 1.5 : 0) + 1.2 * cited + 2.2 * earlier.how_usual(earlier.spots, clue.spot) +
                 (earlier.complaints.contains(clue.complaint) ? 3 : 0) + 6 * wording +
                 (is_in_module ? 1.5 : 0.75) * trait;
    // The more that a module fails, the likelier it is to have spoilt what is built on it.
    if (contains(clue.uses, earlier.clues[0]->outcome->module))
      sum += 0.7 * std::log(static_cast<double>(earlier.clues.size()) + 1);
    // A failure that points at no rule gives little reason to be told apart.
    if (later.rule.empty()) sum += (is_in_module ? 1.5 : 0) + (earlier.calls.contains(clue.call) ? 1.5 : 0);
    return sum;
  });
}

}  // namespace

const Departure* departure_shown(const std::vector<Departure>& departures, const std::string& rule,
                                 const Clues& clues) {
  for (const Departure& departure : departures) {
    const auto is_shown = [&](const std::string& pattern) {
      return std::ranges::any_of(clues, [&](const Clue* clue) { return matches(pattern, clue->outcome->id); });
    };
    if (contains(departure.rules, rule) &&
        2 * std::ranges::count_if(departure.cases, is_shown) > std::ssize(departure.cases))
      return &departure;
  }
  return nullptr;
}

std::vector<Clues> grouped(const Background& background, const std::vector<Departure>& departures, Clues clues) {
  std::vector<Group> groups;
  while (!clues.empty()) {
    Group next = next_group(background, departures, clues);
    Group* likest = nullptr;
    double most = enough_likeness;
    for (Group& earlier : groups) {
      const double alike = likeness(background, earlier, next);
      if (alike <= most) continue;
      most = alike;
      likest = &earlier;
    }
    if (likest) {
      likest->take(next.clues);
    } else {
      groups.push_back(std::move(next));
    }
  }
  std::vector<Clues> parts;
  for (Group& group : groups) parts.push_back(std::move(group.clues));
  return parts;
}

}  // namespace tycho::conformance
