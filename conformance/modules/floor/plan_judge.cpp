// Judges a plan by making its floor again from its own record of attachments and endings.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "conformance/modules/floor/draft.hpp"

namespace tycho::conformance::floors {
namespace {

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
      if (draft_.free_ends(hallway) > 0)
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
    const Value& given = given_at(trial_.test, step_);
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
    if (attachment.text("way") != way) fail("floor.attach.ways", "those points make the attachment type " + way);
    if (favours_.has("ways")) check_choice(way, from.hallway, draft_.is_unattached(to.hallway));
    draft_.join(from, to);
    ++tally_["attachments"];
    ++tally_["ways." + way];
  }

  void check_choice(const std::string& way, int hallway, bool to_unattached) {
    const Value& weights = favours_["ways"];
    const std::string alike = one_favoured(possible_ways(draft_, hallway, to_unattached).surely, weights);
    const std::string unlike = one_favoured(possible_ways(draft_, hallway, !to_unattached).surely, weights);
    if (weights.integer(way, 0) == 0) {
      if (way != "intersection") fail("floor.favours.never", "that attachment type's weight is 0");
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
    if (alike.empty()) return;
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
      const std::string better = one_favoured(possible_fates(draft_, from).surely, favours_["fates"]);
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
  const Value &got = trial.result(step), &given = given_at(trial.test, step)["favours"];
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
  if (const std::optional<std::size_t> earlier = earlier_favours(trial, step, favours_seed(trial.test, step)))
    trial.want(step, trial.result(*earlier), "floor.favours.seeded");
}

void check_plan(Trial& trial, std::size_t step, Tally& tally) {
  const PlanKey key = plan_asked(trial.test, step);
  const Value favours = known_favours(trial, step, key.seed);
  Replay(trial, step, favours, tally).run();
  check_hubs(trial, step, favours, tally);
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (trial.op(earlier) != "plan" || is_refusal(trial.raw_result(earlier))) continue;
    if (plan_asked(trial.test, earlier) == key && have_same_building(trial.test, earlier, step))
      trial.want(step, trial.result(earlier), "floor.plan.repeatable");
  }
  const Value& given = given_at(trial.test, step);
  const int hallways = trial.result(step).integer("hallways");
  if (!given.has("layout") && key == visited_plan(given) && given["at"].integer(0, 0) >= hallways) {
    trial.fail(
        step, "floor.visit.start",
        fmt::format("the floor has {} hallways, so a start at {} must be refused", hallways, to_json(given["at"])));
  }
}

}  // namespace tycho::conformance::floors
