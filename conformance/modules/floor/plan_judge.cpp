// Judges a plan by making its floor again from its own record of attachments and endings.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "conformance/modules/floor/model.hpp"

namespace tycho::conformance::floors {
namespace {

std::int64_t favours_seed(const Trial& trial, std::size_t step) {
  return trial.args(step).whole(0, trial.test.given.whole("seed", 0));
}

// As much as is known: what the implementation has said of this building, or else what the case gave.
Value known_favours(Trial& trial, std::size_t step, std::int64_t seed) {
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != "favours" || is_refusal(trial.raw_result(earlier))) continue;
    if (favours_seed(trial, earlier) == seed) return trial.result(earlier);
  }
  return trial.test.given["favours"];
}

// A floor as it stands part of the way through its making.
class Draft {
 public:
  explicit Draft(int hallways) : neighbours_(hallways), used_middles_(hallways) {}

  int hallways() const { return static_cast<int>(neighbours_.size()); }
  const std::vector<Points>& junctions() const { return junctions_; }
  const Points* junction_at(Point spot) const {
    const auto found = junction_of_.find(spot);
    return found == junction_of_.end() ? nullptr : &junctions_[found->second];
  }
  bool is_dead(Point spot) const { return dead_.contains(spot); }
  bool is_free(Point spot) const { return !junction_of_.contains(spot) && !is_dead(spot); }
  bool has_free_end(int hallway) const { return is_free({hallway, 0}) || is_free({hallway, last_point}); }
  bool has_free_middle(int hallway) const { return used_middles_[hallway] < last_point - 1; }
  bool is_crowded(int hallway) const { return used_middles_[hallway] >= 4; }
  bool is_unattached(int hallway) const { return neighbours_[hallway].empty(); }

  std::vector<bool> reached_from(int hallway) const {
    std::vector<bool> reached(hallways());
    for (std::vector<int> waiting{hallway}; !waiting.empty();) {
      const int next = waiting.back();
      waiting.pop_back();
      if (reached[next]) continue;
      reached[next] = true;
      waiting.insert(waiting.end(), neighbours_[next].begin(), neighbours_[next].end());
    }
    return reached;
  }

  void kill(Point end) { dead_.insert(end); }
  void join(Point from, Point to) {
    if (is_free(to)) {
      junctions_.emplace_back();
      enter(to, junctions_.size() - 1);
    }
    enter(from, junction_of_.at(to));
    neighbours_[from.hallway].push_back(to.hallway);
    neighbours_[to.hallway].push_back(from.hallway);
  }

 private:
  void enter(Point spot, std::size_t junction) {
    junctions_[junction].insert(spot);
    junction_of_[spot] = junction;
    used_middles_[spot.hallway] += !spot.is_end();
  }

  std::vector<std::vector<int>> neighbours_;
  std::vector<int> used_middles_;
  std::vector<Points> junctions_;
  std::map<Point, std::size_t> junction_of_;
  Points dead_;
};

// The way that puts an end, or a middle, into a junction. Empty where there is none.
std::string way_into(const Points& junction, bool by_an_end) {
  const int middles = middles_in(junction);
  if (middles >= 2) return by_an_end ? "intersectionBranch" : "complexIntersection";
  if (!by_an_end) return "";
  return middles == 1 ? "splitBranch" : "branch";
}

std::string way_between(const Draft& draft, Point from, Point to) {
  if (const Points* junction = draft.junction_at(to)) return way_into(*junction, from.is_end());
  if (from.is_end()) return to.is_end() ? "lengthening" : "split";
  return to.is_end() ? "" : "intersection";
}

std::string fate_between(const Draft& draft, Point from, Point to) {
  if (draft.junction_at(to) != nullptr) return "junction";
  if (from.hallway == to.hallway) return to.is_end() ? "loop" : "";
  return to.is_end() ? "lengthening" : "split";
}

std::set<std::string> possible_ways(const Draft& draft, int hallway, bool to_unattached) {
  const std::vector<bool> own_group = draft.reached_from(hallway);
  const auto is_target = [&](int other) { return !own_group[other] && draft.is_unattached(other) == to_unattached; };
  const bool by_end = draft.has_free_end(hallway), by_middle = draft.has_free_middle(hallway);
  std::set<std::string> ways;
  for (int other = 0; other < draft.hallways(); ++other) {
    if (!is_target(other)) continue;
    if (by_end && draft.has_free_end(other)) ways.insert("lengthening");
    if (by_end && !draft.is_crowded(other)) ways.insert("split");
    if (by_middle && !draft.is_crowded(other)) ways.insert("intersection");
  }
  for (const Points& junction : draft.junctions()) {
    if (!is_target(junction.begin()->hallway)) continue;
    if (by_end) ways.insert(way_into(junction, true));
    if (by_middle) ways.insert(way_into(junction, false));
  }
  return ways;
}

std::set<std::string> possible_fates(const Draft& draft, Point end) {
  std::set<std::string> fates{"deadEnd", "junction"};
  if (draft.is_free({end.hallway, last_point - end.along})) fates.insert("loop");
  for (int other = 0; other < draft.hallways(); ++other) {
    if (other != end.hallway && draft.has_free_end(other)) fates.insert("lengthening");
    if (other != end.hallway && !draft.is_crowded(other)) fates.insert("split");
  }
  return fates;
}

// One of the names that has a weight above 0; empty if none has, or if the weights are unknown.
std::string one_favoured(const std::set<std::string>& names, const Value& weights) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return weights.integer(name, 0) > 0; });
  return found == names.end() ? "" : *found;
}

class Replay {
 public:
  Replay(Trial& trial, std::size_t step, const Value& favours, Tally& tally)
      : trial_(trial), step_(step), favours_(favours), tally_(tally), plan_(trial.result(step)), draft_(count()) {}

  void run() {
    for (const Value& attachment : plan_.list("attachments")) attach(attachment);
    where_ = "attachments";
    const std::vector<bool> reached = draft_.reached_from(0);
    for (int hallway = 0; hallway < draft_.hallways(); ++hallway) {
      if (!reached[hallway]) fail("floor.attach.connected", fmt::format("nothing joins hallways 0 and {}", hallway));
    }
    for (const Value& ending : plan_.list("endings")) settle(ending);
    where_ = "endings";
    for (int hallway = 0; hallway < draft_.hallways(); ++hallway) {
      if (draft_.has_free_end(hallway))
        fail("floor.end.settled", fmt::format("an end of hallway {} is free, and has no fate", hallway));
    }
    compare_junctions();
  }

 private:
  [[noreturn]] void fail(const char* rule, const std::string& message) const {
    trial_.fail(step_, rule, where_ + ": " + message);
  }

  int count() const {
    const int hallways = plan_.integer("hallways");
    const Value& given = trial_.test.given;
    const int least = given.integer("hallways", 15), most = given.integer("hallways", 35);
    if (hallways < least || hallways > most || hallways < 1) {
      const std::string wanted = least == most ? std::to_string(least) : "15 to 35";
      trial_.fail(step_, "floor.hallway.count", fmt::format(".hallways want {}, got {}", wanted, hallways));
    }
    ++tally_["plans"];
    tally_["hallways"] += hallways;
    return hallways;
  }

  Point existing(const Value& pair) const {
    const Point spot = point_from(pair);
    if (spot.hallway < 0 || spot.hallway >= draft_.hallways() || spot.along < 0 || spot.along > last_point)
      fail("floor.hallway.rooms", fmt::format("{} hallways have no point {}", draft_.hallways(), spot.text()));
    return spot;
  }

  Point unused(const Value& pair) const {
    const Point spot = existing(pair);
    if (!draft_.is_free(spot)) fail("floor.point.once", spot.text() + " has been used already");
    return spot;
  }

  void attach(const Value& attachment) {
    where_ = fmt::format("attachments[{}], {}", attached_++, to_json(attachment));
    const Point from = unused(attachment["from"]), to = existing(attachment["to"]);
    if (draft_.reached_from(from.hallway)[to.hallway])
      fail("floor.attach.connected", fmt::format("hallways {} and {} are connected already", from.hallway, to.hallway));
    if (!had_turn_.insert(from.hallway).second)
      fail("floor.attach.turns", fmt::format("hallway {} has had its turn", from.hallway));
    const std::string way = way_between(draft_, from, to);
    if (way.empty()) fail("floor.attach.ways", "a middle attaches only to a free middle, or to an intersection");
    if (attachment.text("way") != way) fail("floor.attach.ways", "those points make the way " + way);
    if (favours_.has("ways")) check_choice(way, from.hallway, draft_.is_unattached(to.hallway));
    draft_.join(from, to);
    ++tally_["attachments"];
    ++tally_["ways." + way];
  }

  void check_choice(const std::string& way, int hallway, bool to_unattached) {
    const Value& weights = favours_["ways"];
    const std::string alike = one_favoured(possible_ways(draft_, hallway, to_unattached), weights);
    const std::string unlike = one_favoured(possible_ways(draft_, hallway, !to_unattached), weights);
    if (weights.integer(way, 0) == 0) {
      if (way != "intersection") fail("floor.favours.never", "that way's weight is 0");
      if (!alike.empty() || !unlike.empty())
        fail("floor.favours.never", "its weight is 0, and " + (alike.empty() ? unlike : alike) + " was possible");
      ++tally_["lastResorts"];
      return;
    }
    if (unlike.empty()) return;
    if (favours_["unattached"] == Value(to_unattached ? 0 : 100)) {
      fail("floor.favours.unattached",
           fmt::format("`unattached` is {}, and {} to an {} hallway was possible", to_unattached ? 0 : 100, unlike,
                       to_unattached ? "attached" : "unattached"));
    }
    ++tally_["choices"];
    tally_["choices.unattached"] += to_unattached;
  }

  void settle(const Value& ending) {
    where_ = fmt::format("endings[{}], {}", settled_++, to_json(ending));
    const Point from = unused(ending["from"]);
    if (!from.is_end()) fail("floor.end.fates", "only an end has a fate");
    const std::optional<Point> to = ending.has("to") ? std::optional(existing(ending["to"])) : std::nullopt;
    if (to && (*to == from || draft_.is_dead(*to))) fail("floor.point.once", to->text() + " has been used already");
    const std::string fate = to ? fate_between(draft_, from, *to) : "deadEnd";
    if (fate.empty()) fail("floor.end.fates", "an end splits only another hallway");
    if (ending.text("fate") != fate) fail("floor.end.fates", "those points make the fate " + fate);
    if (favours_.has("fates") && favours_["fates"].integer(fate, 0) == 0) {
      if (to) fail("floor.favours.never", "that fate's weight is 0");
      const std::string better = one_favoured(possible_fates(draft_, from), favours_["fates"]);
      if (!better.empty()) fail("floor.favours.never", "its weight is 0, and " + better + " was possible");
    }
    to ? draft_.join(from, *to) : draft_.kill(from);
    ++tally_["endings"];
    ++tally_["fates." + fate];
  }

  void compare_junctions() {
    std::set<Points> missing(draft_.junctions().begin(), draft_.junctions().end());
    const std::vector<Value>& listed = plan_.list("junctions");
    for (std::size_t index = 0; index < listed.size(); ++index) {
      where_ = fmt::format("junctions[{}], {}", index, to_json(listed[index]["points"]));
      const Points spots = points_of(listed[index]);
      if (spots.size() != listed[index]["points"].size() || missing.erase(spots) == 0)
        fail("floor.junction.joins", "the attachments and endings make no such junction, or it is listed twice");
      const std::string label = label_of(spots);
      if (listed[index].text("label") != label)
        fail("floor.junction.label", fmt::format("want the label {}, got {}", label, listed[index].text("label")));
      ++tally_["labels." + label];
    }
    where_ = "junctions";
    if (!missing.empty())
      fail("floor.junction.joins", "the one at " + missing.begin()->begin()->text() + " is missing");
  }

  Trial& trial_;
  std::size_t step_;
  const Value& favours_;
  Tally& tally_;
  const Value& plan_;
  Draft draft_;
  std::set<int> had_turn_;
  std::string where_;
  int attached_ = 0, settled_ = 0;
};

void check_favour(Trial& trial, std::size_t step, const std::string& path, int got, std::optional<int> given,
                  int most) {
  if (given && got != *given)
    trial.fail(step, "floor.favours.given", fmt::format("{} want {}, got {}", path, *given, got));
  if (got < 0 || got > most)
    trial.fail(step, "floor.favours.seeded", fmt::format("{} want 0 to {}, got {}", path, most, got));
}

}  // namespace

void check_favours(Trial& trial, std::size_t step) {
  const Value &got = trial.result(step), &given = trial.test.given["favours"];
  for (const auto& [key, most] : {std::pair{"unattached", 100}, {"hubChance", 50}}) {
    const auto wanted = given.has(key) ? std::optional(given.integer(key)) : std::nullopt;
    check_favour(trial, step, fmt::format(".{}", key), got.integer(key), wanted, most);
  }
  for (const auto& [key, names] : {std::pair{"ways", &way_names}, {"fates", &fate_names}}) {
    for (const std::string& name : *names) {
      const auto wanted = given.has(key) ? std::optional(given[key].integer(name, 0)) : std::nullopt;
      check_favour(trial, step, fmt::format(".{}.{}", key, name), got[key].integer(name), wanted, 1000);
    }
  }
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != "favours" || is_refusal(trial.raw_result(earlier))) continue;
    if (favours_seed(trial, earlier) == favours_seed(trial, step))
      trial.want(step, trial.result(earlier), "floor.favours.seeded");
  }
}

void check_plan(Trial& trial, std::size_t step, Tally& tally) {
  const Value favours = known_favours(trial, step, plan_asked(trial, step).first);
  Replay(trial, step, favours, tally).run();
  check_hubs(trial, step, favours, tally);
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != "plan" || is_refusal(trial.raw_result(earlier))) continue;
    if (plan_asked(trial, earlier) == plan_asked(trial, step))
      trial.want(step, trial.result(earlier), "floor.plan.repeatable");
  }
}

}  // namespace tycho::conformance::floors
