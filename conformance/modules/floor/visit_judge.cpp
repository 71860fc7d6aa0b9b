// Follows a visitor through a case. Where the tube has a choice, it checks the implementation's and goes along with it.

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "conformance/modules/floor/model.hpp"

namespace tycho::conformance::floors {
namespace {

// A bay, crossed from one of its points to the other.
using Hop = std::pair<Point, Point>;

Value hop_value(const Hop& hop) { return hop.first.value().push(hop.second.along - hop.first.along); }

Value hops_value(const std::vector<Hop>& hops) {
  Value triples = list();
  for (const Hop& hop : hops) triples.push(hop_value(hop));
  return triples;
}

bool is_whole_within(const Value& value, int least, int most) {
  if (!value.is_number() || value.as_number() < least || value.as_number() > most) return false;
  return value.as_number() == static_cast<int>(value.as_number());
}

// The rule by which a call must be refused.
struct Refused {
  const char* rule;
};

class Follower {
 public:
  Follower(Trial& trial, const Value& given, const Value& floor, Tally& tally)
      : trial_(trial), given_(given), floor_(floor), tally_(tally) {
    for (const Value& junction : floor.list("junctions")) junctions_.push_back(points_of(junction));
    if (given.has("at")) at_ = point_from(given["at"]);
  }

  void follow(std::size_t step) {
    step_ = step;
    try {
      call(trial_.op(step), trial_.args(step)[0]);
    } catch (const Refused& refused) {
      ++tally_["refusals"];
      trial_.want(step, any_refusal(), refused.rule);
    }
  }

  std::vector<Fork> forks;

 private:
  void call(const std::string& op, const Value& argument) {
    if (op == "where") want_state("");
    if (op == "exits") trial_.want(step_, hops_value(exits()), "floor.walk.exits");
    if (op == "destinations") trial_.want(step_, destinations(), "floor.transport.network");
    if (op == "label") trial_.want(step_, label_of(junctions_[junction_named(argument)]), "floor.junction.label");
    if (op == "walk") walk(argument);
    if (op == "transport") transport(argument);
    if (op != "board" && op != "ride" && op != "stop" && op != "speed" && op != "constrain") return;
    require(is_unlocked("tube"), "floor.tube.locked");
    if (op == "board") board(argument);
    if (op == "ride") ride(argument);
    if (op == "stop") stop();
    if (op == "speed") set_speed(argument);
    if (op == "constrain") constrain(argument);
  }

  static void require(bool allowed, const char* rule) {
    if (!allowed) throw Refused{rule};
  }

  bool is_unlocked(const char* transport) const {
    const Value& names = given_["unlocked"];
    return names.is_list() && std::ranges::count(names.items(), Value(transport)) > 0;
  }

  void want_state(const char* rule) {
    trial_.want(step_,
                object({{"at", at_.value()}, {"junction", here()}, {"riding", ahead_ || behind_}, {"clock", clock_}}),
                rule);
  }

  std::optional<int> here() const {
    for (int index = 0; index < std::ssize(junctions_); ++index) {
      if (junctions_[index].contains(at_)) return index;
    }
    return {};
  }

  int junction_named(const Value& index, const char* rule = "floor.junction.label") const {
    require(is_whole_within(index, 0, static_cast<int>(junctions_.size()) - 1), rule);
    return index.as_integer();
  }

  std::vector<Hop> exits() const {
    std::vector<Hop> hops;
    for (const Point from : here() ? junctions_[*here()] : Points{at_}) {
      for (const int along : {from.along - 1, from.along + 1}) {
        if (along >= 0 && along <= last_point) hops.push_back({from, {from.hallway, along}});
      }
    }
    return hops;
  }

  Hop exit_named(const Value& index, const char* rule) const {
    require(!ahead_ && !behind_, "floor.tube.aboard");
    const std::vector<Hop> hops = exits();
    require(is_whole_within(index, 0, static_cast<int>(hops.size()) - 1), rule);
    return hops[index.as_integer()];
  }

  std::vector<int> destinations() const {
    std::vector<int> network;
    for (int index = 0; index < std::ssize(junctions_); ++index) {
      if (is_served(floor_["junctions"][index])) network.push_back(index);
    }
    return std::erase(network, here().value_or(-1)) > 0 ? network : std::vector<int>{};
  }

  void walk(const Value& exit) {
    at_ = exit_named(exit, "floor.walk.bay").second;
    clock_ += 8;
    ++tally_["walks"];
    want_state("floor.walk.bay");
  }

  void transport(const Value& index) {
    require(is_unlocked("hub"), "floor.transport.locked");
    require(!ahead_ && !behind_, "floor.tube.aboard");
    const int junction = junction_named(index, "floor.transport.trip");
    require(std::ranges::count(destinations(), junction) > 0, "floor.transport.network");
    at_ = *junctions_[junction].begin();
    clock_ += 20;
    ++tally_["transports"];
    want_state("floor.transport.trip");
  }

  void board(const Value& exit) {
    ahead_ = exit_named(exit, "floor.tube.board");
    forks_at_boarding_ = forks.size();
    want_state("floor.tube.board");
  }

  void stop() {
    require(ahead_ || behind_, "floor.tube.aboard");
    ahead_ = behind_ = std::nullopt;
    want_state("floor.tube.stop");
  }

  void set_speed(const Value& speed) {
    require(is_whole_within(speed, 1, 3), "floor.tube.speed");
    bay_time_ = 8 >> speed.as_integer();
    want_state("floor.tube.speed");
  }

  void constrain(const Value& wanted) {
    const Value &stop_at = wanted["stopAt"], avoid = wanted.has("avoid") ? wanted["avoid"] : list();
    require(wanted.is_null() || wanted.is_object(), "floor.tube.constrain");
    require(avoid.is_list() && (stop_at.is_null() || stop_at == "hub" || stop_at == "junction"),
            "floor.tube.constrain");
    for (const Value& hallway : avoid.items())
      require(is_whole_within(hallway, 0, floor_.integer("hallways") - 1), "floor.tube.constrain");
    avoid_ = avoid.items();
    stop_at_ = stop_at;
    want_state("floor.tube.constrain");
  }

  struct Choices {
    std::vector<Hop> hops;
    const char* rule;
    bool are_equally_likely = true;
  };

  // What the tube may take next.
  Choices choices() const {
    if (ahead_) return {{*ahead_}, "floor.tube.board"};
    std::vector<Hop> onward;
    bool avoided = false;
    for (const Hop& hop : exits()) {
      if (hop == *behind_) continue;
      const bool barred = here() && std::ranges::count(avoid_, Value(hop.first.hallway)) > 0;
      avoided |= barred;
      if (!barred) onward.push_back(hop);
    }
    tally_["avoidances"] += avoided;
    tally_["turnsBack"] += onward.empty();
    // A bay with both its points in one junction can be taken again the same way, which an implementation may bar too.
    const bool may_circle = std::ranges::count(onward, Hop{behind_->second, behind_->first}) > 0;
    if (onward.size() == (may_circle ? 1 : 0)) onward.push_back(*behind_);
    return {onward, avoided ? "floor.tube.avoid" : "floor.tube.onward", !may_circle};
  }

  void take(const Value& arm, std::size_t index) {
    const auto [allowed, rule, are_equally_likely] = choices();
    const auto hop = std::ranges::find_if(allowed, [&](const Hop& each) { return hop_value(each) == arm; });
    if (hop == allowed.end()) {
      trial_.fail(step_, rule,
                  fmt::format("[{}] is {}, but at {} the tube must take one of {}", index, to_json(arm), at_.text(),
                              to_json(hops_value(allowed))));
    }
    if (allowed.size() > 1 && are_equally_likely) {
      forks.push_back({static_cast<int>(allowed.size()), static_cast<int>(hop - allowed.begin()), *behind_,
                       allowed.size() + 1 < exits().size(), static_cast<int>(index),
                       static_cast<int>(forks.size() - forks_at_call_),
                       static_cast<int>(forks.size() - forks_at_boarding_)});
      ++tally_["forks"];
      ++tally_[fmt::format("forks.{}", hop - allowed.begin())];
    }
    at_ = hop->second;
    ahead_.reset();
    behind_ = {hop->second, hop->first};
    clock_ += bay_time_;
    if (here() && (stop_at_ == "junction" || (stop_at_ == "hub" && floor_["junctions"][*here()].has("hub")))) {
      behind_.reset();
      ++tally_["halts"];
    }
  }

  void ride(const Value& count) {
    require(ahead_ || behind_, "floor.tube.aboard");
    require(is_whole_within(count, 0, 10'000), "floor.tube.ride");
    forks_at_call_ = forks.size();
    const std::vector<Value>& taken = trial_.result(step_).items();
    for (std::size_t index = 0; index < taken.size(); ++index) {
      if (!ahead_ && !behind_) {
        trial_.fail(step_, "floor.tube.stop-at",
                    fmt::format("after {} bays the tube must stop at {}, but it ran on", index, at_.text()));
      }
      take(taken[index], index);
    }
    const bool fell_short = std::ssize(taken) < count.as_integer() && (ahead_ || behind_);
    if (fell_short || std::ssize(taken) > count.as_integer()) {
      trial_.fail(step_, "floor.tube.ride",
                  fmt::format("want {} bays, got {}, ending at {}", count.as_integer(), taken.size(), at_.text()));
    }
  }

  Trial& trial_;
  const Value &given_, &floor_;
  Tally& tally_;
  std::vector<Points> junctions_;
  std::size_t step_ = 0, forks_at_call_ = 0, forks_at_boarding_ = 0;
  Point at_;
  std::int64_t clock_ = 0;
  // In the tube one of these is set: the exit faced on boarding, or else the way back.
  std::optional<Hop> ahead_, behind_;
  int bay_time_ = 4;
  std::vector<Value> avoid_;
  Value stop_at_;
};

}  // namespace

std::vector<Fork> check_visit(Trial& trial, std::size_t last_step, Tally& tally) {
  const Value& given = given_at(trial.test, last_step);
  const Value* floor = &given["layout"];
  if (floor->is_null()) {
    const std::size_t plan_step = visited_plan_step(trial.test, last_step);
    for (const Value& junction : trial.result(plan_step).list("junctions")) {
      if (junction["points"].size() < 2)
        trial.fail(plan_step, "floor.junction.joins", "a junction has under two points");
    }
    floor = &trial.result(plan_step);
  }
  Follower follower(trial, given, *floor, tally);
  for (std::size_t step = start_of_request(trial.test, last_step); step <= last_step; ++step) follower.follow(step);
  return follower.forks;
}

}  // namespace tycho::conformance::floors
