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
  Group(std::string seed_rule, const Clues& seeds, const std::vector<Departure>& departures)
      : rule(std::move(seed_rule)), departure(departure_shown(departures, rule, seeds)), shared(seeds[0]->traits) {
    for (const Clue* clue : seeds)
      std::erase_if(shared, [&](const std::string& trait) { return !clue->traits.contains(trait); });
    take(seeds);
  }

  void take(const Clues& more) {
    for (const Clue* clue : more) {
      clues.push_back(clue);
      rules.merge(clue->rules());
      spots.insert(clue->spot);
      calls.insert(clue->outcome->module + " " + clue->outcome->op);
      modules.insert(clue->outcome->module);
      if (!clue->complaint.empty()) complaints.insert(clue->complaint);
    }
  }

  double share(const std::function<bool(const Clue&)>& holds) const {
    const auto count = std::ranges::count_if(clues, [&](const Clue* clue) { return holds(*clue); });
    return static_cast<double>(count) / static_cast<double>(clues.size());
  }

  // These three are of the failures that began it.
  std::string rule;  // Empty where they point at none.
  const Departure* departure;
  Traits shared;

  Clues clues;
  std::set<std::string> rules, spots, calls, modules, complaints;
};

// Takes out of `clues` those that point at the likeliest rule, or else those at one spot.
Group next_group(const Background& background, const std::vector<Departure>& departures, Clues& clues) {
  const auto take_out = [&](const std::function<bool(const Clue*)>& belongs) {
    const auto rest = std::stable_partition(clues.begin(), clues.end(), belongs);
    const Clues taken(clues.begin(), rest);
    clues.erase(clues.begin(), rest);
    return taken;
  };
  for (const std::string& rule : suspects(background, clues)) {
    const Clues seeds = take_out([&](const Clue* clue) { return clue->rules().contains(rule); });
    if (!seeds.empty()) return {rule, seeds, departures};
  }
  const Clue& smallest = *std::ranges::min(deepest_among(clues), {}, &Clue::size);
  return {"", take_out([&](const Clue* clue) { return clue->spot == smallest.spot; }), departures};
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
  const auto share_with_rule = [&](const std::function<bool(const std::string&)>& holds) {
    return later.share([&](const Clue& clue) { return std::ranges::any_of(clue.rules(), holds); });
  };
  const double family =
      share_with_rule([&](const std::string& rule) { return family_of(rule) == family_of(earlier.rule); });
  const double cited = share_with_rule([&](const std::string& rule) { return earlier.rules.contains(rule); });
  const double spot = later.share([&](const Clue& clue) { return earlier.spots.contains(clue.spot); });
  const double complaint = later.share([&](const Clue& clue) { return earlier.complaints.contains(clue.complaint); });
  const double in_module =
      later.share([&](const Clue& clue) { return earlier.modules.contains(clue.outcome->module); });
  double sum = 2 * family + 1.5 * cited + 2 * spot + 3 * complaint +
               5 * background.wording.likeness(earlier.rule, later.rule) +
               1.5 * telling_trait(background.passes, earlier, later) * (in_module + 1) / 2;
  // The more that a module fails, the likelier it is to have spoilt what is built on it.
  const double built_on =
      later.share([&](const Clue& clue) { return contains(clue.uses, earlier.clues[0]->outcome->module); });
  sum += built_on * 0.7 * std::log(static_cast<double>(earlier.clues.size()) + 1);
  // A failure that points at no rule gives little reason to be told apart.
  if (later.rule.empty()) {
    sum += 1.5 * in_module + 1.5 * later.share([&](const Clue& clue) {
      return earlier.calls.contains(clue.outcome->module + " " + clue.outcome->op);
    });
  }
  return sum;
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
