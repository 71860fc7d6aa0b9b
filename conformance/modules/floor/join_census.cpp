// Counts how a plan chose its ways, fates and points, each against the chance that it had at that moment.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "conformance/modules/floor/census.hpp"
#include "conformance/modules/floor/draft.hpp"

namespace tycho::conformance::floors {
namespace {

using chance::exactly;
using chance::Odds;
using chance::Survey;

constexpr const char* spread_rule = "floor.point.spread";
constexpr const char* independence_rule = "floor.join.independent";

// For some of the options, where each has at least half of its even share.
Odds about(double share) { return {share / 2, (1 + share) / 2}; }

// A hallway with free points that suit, or a junction.
struct Target {
  int hallway, points;
  bool is_taken, is_made_by_an_ending = false;
};

class JoinCensus {
 public:
  JoinCensus(Survey& survey, const Value& plan, const Value& favours)
      : survey_(survey), favours_(favours), draft_(plan.integer("hallways")) {}

  // `alongside` is what the floor before did in the same turn, or null.
  void attach(const Value& attachment, const Value& alongside) {
    const Point from = point_from(attachment["from"]), to = point_from(attachment["to"]);
    const std::string& way = attachment.text("way");
    const bool to_unattached = draft_.is_unattached(to.hallway);
    begin("attachments");
    if (favours_["ways"].integer(way, 0) > 0) {
      const Possible alike = possible_ways(draft_, from.hallway, to_unattached);
      count_kind(alike, possible_ways(draft_, from.hallway, !to_unattached), to_unattached);
      count_name("attachments", alike, favours_["ways"], way, alongside["way"]);
    }
    std::vector<bool> suits = draft_.reached_from(from.hallway);
    for (int hallway = 0; hallway < draft_.hallways(); ++hallway)
      suits[hallway] = !suits[hallway] && draft_.is_unattached(hallway) == to_unattached;
    const std::string what = "`" + way + "` attachments";
    count_point(what, "start at", from, std::nullopt);
    count_target(what, from, to, suits, true);
    draft_.join(from, to);
    attached_junctions_ = std::ssize(draft_.junctions());
  }

  void settle(const Value& ending, const Value& alongside) {
    const Point from = point_from(ending["from"]);
    const std::string& fate = ending.text("fate");
    begin("endings");
    if (favours_["fates"].integer(fate, 0) > 0)
      count_name("endings", possible_fates(draft_, from), favours_["fates"], fate, alongside["fate"]);
    if (!ending.has("to")) return draft_.kill(from);
    const Point to = point_from(ending["to"]);
    std::vector<bool> suits(draft_.hallways(), true);
    suits[from.hallway] = fate == "junction";
    if (fate != "loop") count_target("`" + fate + "` endings", from, to, suits, false);
    draft_.join(from, to);
  }

 private:
  void begin(const char* joins) {
    joins_ = joins;
    chosen_.clear();
  }

  // A choice that shares a draw with another of its join keeps its odds over all, but not once the other is known.
  void count_after_each_choice(const std::string& outcome, Odds odds, bool is_hit) {
    for (const char* choice : chosen_)
      survey_.count(independence_rule, fmt::format("{} that {} also {}", joins_, choice, outcome)).add(odds, is_hit);
  }

  void count_kind(const Possible& alike, const Possible& unlike, bool to_unattached) {
    const Value& weights = favours_["ways"];
    if (!favours_.has("unattached") || one_favoured(alike.surely, weights).empty() ||
        one_favoured(unlike.surely, weights).empty()) {
      return;
    }
    const auto count = [&](const char* when) {
      survey_
          .count("floor.favours.unattached",
                 fmt::format("attachments with a choice{} go to an unattached hallway", when))
          .add(exactly(favours_.number("unattached") / 100), to_unattached);
    };
    count("");
    if (std::exchange(went_to_unattached_, to_unattached)) count(", next after one that did,");
    chosen_.push_back(to_unattached ? "choose an unattached hallway" : "choose an attached hallway");
  }

  void count_name(const std::string& what, const Possible& possible, const Value& weights, const std::string& taken,
                  const Value& alongside) {
    if (!one_favoured(possible.perhaps, weights).empty()) return;
    const char* rule = "floor.favours.weights";
    double total = 0;
    for (const std::string& name : possible.surely) total += weights.number(name, 0);
    std::string& last = last_names_[what];
    for (const std::string& name : possible.surely) {
      const Odds odds = exactly(weights.number(name, 0) / total);
      if (odds.most == 0 || odds.most == 1) continue;
      // Likely and unlikely ones apart, or a choice that ignores the weights would be right on average.
      const char* likelihood = odds.most < 0.15 ? "unlikely" : odds.most < 0.5 ? "fairly likely" : "likely";
      survey_.count(rule, what + " are `" + name + "` where it is possible").add(odds, name == taken);
      survey_.count(rule, what + " are `" + name + "` where it is " + likelihood).add(odds, name == taken);
      count_after_each_choice("are `" + name + "` where it is possible", odds, name == taken);
      if (name == last) survey_.count(rule, what + " are of the same name as the one before").add(odds, name == taken);
      if (!alongside.is_text() || name != alongside.as_text()) continue;
      // Two floors that share a source of chance soon fall out of step, so the first turn is counted apart.
      const char* turn = last.empty() ? "the first turn" : "a later turn";
      survey_.count(rule, what + " in " + turn + " are of the same name as on the floor before")
          .add(odds, name == taken);
    }
    last = taken;
  }

  // Among the free ends of its hallway, or among its free middles.
  void count_point(const std::string& what, const std::string& verb, Point point, std::optional<int> own_along) {
    std::vector<int> free;
    for (int along = 0; along <= last_point; ++along) {
      const Point other{point.hallway, along};
      if (other.is_end() == point.is_end() && draft_.is_free(other)) free.push_back(along);
    }
    if (free.size() < 2) return;
    const double share = 1.0 / static_cast<double>(free.size());
    const auto before_10 = static_cast<double>(std::ranges::count_if(free, [](int along) { return along < 10; }));
    survey_.count(spread_rule, what + " " + verb + " a point before 10")
        .add(about(before_10 * share), point.along < 10);
    count_after_each_choice(verb + (point.is_end() ? " an end" : " a middle") + " before 10", about(before_10 * share),
                            point.along < 10);
    if (!own_along) chosen_.push_back(point.along < 10 ? "start before point 10" : "start at point 10 or later");
    if (own_along && std::ranges::count(free, *own_along) > 0) {
      survey_.count(spread_rule, what + " " + verb + " a point as far along as their `from`")
          .add(about(share), point.along == own_along);
    }
    std::vector<Survey::Count*>& by_along = along_counts_[verb];
    for (int along = static_cast<int>(by_along.size()); along <= last_point; ++along)
      by_along.push_back(&survey_.count(spread_rule, fmt::format("joins {} point {} where it is free", verb, along)));
    for (const int along : free) by_along[along]->add(about(share), point.along == along);
  }

  std::vector<Target> targets(Point to, const std::vector<bool>& suits, bool by_middles) const {
    std::vector<Target> found;
    if (const Points* taken = draft_.junction_at(to)) {
      const auto kind_of = [&](const Points& junction) { return by_middles ? std::min(middles_in(junction), 2) : 0; };
      for (const Points& junction : draft_.junctions()) {
        if (!suits[junction.begin()->hallway] || kind_of(junction) != kind_of(*taken)) continue;
        found.push_back({junction.begin()->hallway, static_cast<int>(junction.size()), &junction == taken,
                         &junction - draft_.junctions().data() >= attached_junctions_});
      }
      return found;
    }
    for (int hallway = 0; hallway < draft_.hallways(); ++hallway) {
      const int middles = draft_.is_crowded(hallway) ? 0 : draft_.free_middles(hallway);
      const int points = to.is_end() ? draft_.free_ends(hallway) : middles;
      if (suits[hallway] && points > 0) found.push_back({hallway, points, hallway == to.hallway});
    }
    return found;
  }

  void count_target(const std::string& what, Point from, Point to, const std::vector<bool>& suits, bool by_middles) {
    count_place(what, from, targets(to, suits, by_middles));
    if (draft_.is_free(to)) count_point(what, "go to", to, from.along);
  }

  // Among the hallways or junctions that suit.
  void count_place(const std::string& what, Point from, const std::vector<Target>& all) {
    const auto taken = std::ranges::find(all, true, &Target::is_taken);
    if (all.size() < 2 || taken == all.end()) return;
    double points = 0;
    for (const Target& target : all) points += target.points;
    const auto count = [&](const std::string& which, auto first, auto end) {
      Odds odds;
      for (auto target = all.begin(); target != all.end(); ++target) {
        const double least = std::min(1.0 / static_cast<double>(all.size()), target->points / points) / 2;
        target >= first&& target < end ? odds.least += least : odds.most -= least;
      }
      survey_.count(spread_rule, what + " go to " + which + " of the hallways or junctions that suit")
          .add(odds, taken >= first && taken < end);
      return odds;
    };
    const auto nearest =
        std::ranges::min_element(all, {}, [&](Target each) { return std::abs(each.hallway - from.hallway); });
    count("the first", all.begin(), all.begin() + 1);
    count("the last", all.end() - 1, all.end());
    const auto half = all.begin() + std::ssize(all) / 2;
    const char* to_first_half = "go to the first half of the hallways or junctions that suit";
    count_after_each_choice(to_first_half, count("the first half", all.begin(), half), taken < half);
    chosen_.push_back(taken < half ? to_first_half : "go to the second half of the hallways that suit");
    count("the nearest in number", nearest, nearest + 1);
    const auto newer = std::ranges::find(all, true, &Target::is_made_by_an_ending);
    if (newer != all.end()) count("an earlier ending's junction, out", newer, all.end());
    for (const int first_few : {16, 32, 64}) {
      if (std::ssize(all) > first_few)
        count(fmt::format("one past the first {}", first_few), all.begin() + first_few, all.end());
    }
  }

  Survey& survey_;
  const Value& favours_;
  Draft draft_;
  std::ptrdiff_t attached_junctions_ = 0;  // They come first in the draft's list.
  const char* joins_ = "";
  std::vector<const char*> chosen_;  // What this join has chosen so far, in words.
  bool went_to_unattached_ = false;
  std::map<std::string, std::string> last_names_;
  std::map<std::string, std::vector<Survey::Count*>> along_counts_;
};

}  // namespace

void count_joins(Survey& survey, const Value& before, const Value& plan, const Value& favours) {
  JoinCensus census(survey, plan, favours);
  for (std::size_t turn = 0; turn < plan["attachments"].size(); ++turn)
    census.attach(plan["attachments"][turn], before["attachments"][turn]);
  for (std::size_t turn = 0; turn < plan["endings"].size(); ++turn)
    census.settle(plan["endings"][turn], before["endings"][turn]);
}

}  // namespace tycho::conformance::floors
