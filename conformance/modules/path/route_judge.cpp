#include "conformance/modules/path/route_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace tycho::conformance::path {
namespace {

// [path.route.cheapest] An addition is off by 2⁻⁵³ at most, so this covers routes of thousands of links.
constexpr double margin = 1e-12;

// One way along a link.
struct Way {
  std::string from, to;
  double cost;
  Value leg;
};

using Ways = std::vector<Way>;  // In the order of their links.
using Sums = std::map<std::string, double>;

Ways ways_before(const Case& test, std::size_t step) {
  Ways ways;
  for (std::size_t earlier = start_of_request(test, step); earlier < step; ++earlier) {
    const Step& link = test.steps[earlier];
    if (link.op != "link" || (link.want && is_refusal(*link.want)) || link.args.number(2) < 0) continue;
    ways.push_back({link.args.text(0), link.args.text(1), link.args.number(2), link.args[3]});
    if (!link.args.boolean(4, false))
      ways.push_back({link.args.text(1), link.args.text(0), link.args.number(2), link.args[3]});
  }
  return ways;
}

// Bellman and Ford's way: the least sum at each place that can be reached from the origin, or that can reach it.
Sums least_sums(const Ways& ways, const std::string& origin, bool backwards) {
  Sums sums{{origin, 0}};
  for (bool lowered = true; lowered;) {
    lowered = false;
    for (const Way& way : ways) {
      const auto near_end = sums.find(backwards ? way.to : way.from);
      if (near_end == sums.end()) continue;
      double& far_end =
          sums.try_emplace(backwards ? way.from : way.to, std::numeric_limits<double>::infinity()).first->second;
      if (near_end->second + way.cost >= far_end) continue;
      far_end = near_end->second + way.cost;
      lowered = true;
    }
  }
  return sums;
}

// What is known of the cheapest routes of one call.
class Cheapest {
 public:
  Cheapest(const Ways& ways, const Value& args)
      : start_(args.text(0)), goal_(args.text(1)), from_start_(least_sums(ways, start_, false)) {
    exists_ = from_start_.contains(goal_) &&
              std::ranges::any_of(ways, [&](const Way& way) { return way.from == start_ || way.to == start_; });
    if (!exists_ || start_ == goal_) return;
    const Sums to_goal = least_sums(ways, goal_, true);
    for (const Way& way : ways) {
      if (way.from == way.to || way.from == goal_ || way.to == start_) continue;
      if (!from_start_.contains(way.from) || !to_goal.contains(way.to)) continue;
      if (admits(from_start_.at(way.from) + way.cost + to_goal.at(way.to))) used_.push_back(way);
    }
  }

  bool exists() const { return exists_; }
  double cost() const { return from_start_.at(goal_); }
  bool admits(double sum) const { return sum <= cost() * (1 + margin); }

  // [path.route.tie]
  bool hangs_on_rounding() const {
    std::set<std::string> left;
    const bool forks = std::ranges::any_of(used_, [&](const Way& way) { return !left.insert(way.from).second; });
    return forks && std::ranges::any_of(used_, [&](const Way& way) {
             // A sum was rounded unless it gives each term back.
             const double before = from_start_.at(way.from), after = from_start_.at(way.to);
             return before + way.cost != after || after - before != way.cost || after - way.cost != before;
           });
  }

  // The one right answer, where nothing hangs on rounding.
  Value first() const {
    Value places = list({start_}), legs = list();
    Ways onward = used_;
    for (std::string at = start_; at != goal_;) {
      Ways exits;
      std::ranges::copy_if(onward, std::back_inserter(exits), [&](const Way& way) { return way.from == at; });
      std::erase_if(onward, [&](const Way& way) { return way.from == at; });
      const Sums to_goal = least_sums(onward, goal_, true);
      const Way taken = exits.at(std::ranges::find_if(exits, [&](const Way& way) { return to_goal.contains(way.to); }) -
                                 exits.begin());
      places.push(at = taken.to);
      if (!taken.leg.is_null()) legs.push(taken.leg);
    }
    return object({{"cost", cost()}, {"places", places}, {"legs", legs}});
  }

 private:
  std::string start_, goal_;
  Sums from_start_;
  bool exists_;
  Ways used_;  // Those on some way to the goal that is within the margin.
};

struct Range {
  double low, high;
  bool holds(double sum) const { return sum >= low && sum <= high; }
};

// What the route's links add up to. Links with no leg, or equal legs, cannot be told apart, so it may be a range.
// Empty where no links have those places and legs.
std::optional<Range> sums_along(const Ways& ways, const Value& route) {
  const Value &places = route["places"], &legs = route["legs"];
  std::map<std::size_t, Range> by_legs_used{{0, {0, 0}}};
  for (std::size_t hop = 1; hop < places.size(); ++hop) {
    std::map<std::size_t, Range> next;
    for (const Way& way : ways) {
      if (way.from != places.text(hop - 1) || way.to != places.text(hop)) continue;
      for (const auto& [used, sums] : by_legs_used) {
        if (!way.leg.is_null() && way.leg != legs[used]) continue;
        const Range longer{sums.low + way.cost, sums.high + way.cost};
        Range& known = next.try_emplace(used + (way.leg.is_null() ? 0 : 1), longer).first->second;
        known = {std::min(known.low, longer.low), std::max(known.high, longer.high)};
      }
    }
    by_legs_used = std::move(next);
  }
  return by_legs_used.contains(legs.size()) ? std::optional(by_legs_used.at(legs.size())) : std::nullopt;
}

// [path.route.tie] However sums round, a link loses to an earlier one between the same places that costs no more.
Ways unbeaten(const Ways& ways) {
  Ways kept;
  for (const Way& way : ways) {
    const auto beats = [&](const Way& other) {
      return other.from == way.from && other.to == way.to && other.cost <= way.cost;
    };
    if (std::ranges::none_of(kept, beats)) kept.push_back(way);
  }
  return kept;
}

void require_places(Trial& trial, std::size_t step, const Ways& ways) {
  const Value &args = trial.args(step), &places = trial.result(step)["places"];
  const auto fail = [&](const char* rule, const std::string& why) {
    trial.fail(step, rule, fmt::format(".places {}, got {}", why, to_brief_json(places, 200)));
  };
  if (places.size() == 0 || places[0] != args[0] || places[places.size() - 1] != args[1]) {
    fail("path.route.cheapest", fmt::format("want {} first and {} last", to_json(args[0]), to_json(args[1])));
  }
  std::set<std::string> visited{places.text(0)};
  for (std::size_t hop = 1; hop < places.size(); ++hop) {
    const std::string &from = places.text(hop - 1), &to = places.text(hop);
    if (!visited.insert(to).second) fail("path.route.cheapest", fmt::format("want {} only once", to_json(to)));
    if (std::ranges::none_of(ways, [&](const Way& way) { return way.from == from && way.to == to; })) {
      fail("path.link.ways",
           fmt::format("want no step from {} to {}, where no link leads", to_json(from), to_json(to)));
    }
  }
}

}  // namespace

bool hangs_on_rounding(const Case& test, std::size_t step) {
  return Cheapest(ways_before(test, step), test.steps[step].args).hangs_on_rounding();
}

void judge_route(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const Ways ways = ways_before(trial.test, step);
  const Cheapest cheapest(ways, trial.args(step));
  if (!cheapest.exists()) return trial.want(step, Value(), "path.route.none");
  if (!cheapest.hangs_on_rounding()) return trial.want(step, cheapest.first(), "");

  const Value& route = trial.result(step);
  if (route.is_null()) {
    trial.fail(step, "path.route.none", fmt::format("result want a route that costs {}, got null", cheapest.cost()));
  }
  require_places(trial, step, ways);
  const std::string legs = to_brief_json(route["legs"], 200), places = to_brief_json(route["places"], 200);
  const auto sums = sums_along(ways, route);
  if (!sums)
    trial.fail(step, "path.route.legs", fmt::format(".legs  want those of links along {}, got {}", places, legs));
  const double cost = route.number("cost");
  if (!sums->holds(cost)) {
    trial.fail(step, "path.route.cost",
               fmt::format(".cost  want {}, the sum along {}, got {}", sums->low, places, cost));
  }
  if (!cheapest.admits(cost)) {
    trial.fail(step, "path.route.cheapest",
               fmt::format(".cost  want {}, got {}: the route {} is legal, but not a cheapest one", cheapest.cost(),
                           cost, places));
  }
  if (const auto first_sums = sums_along(unbeaten(ways), route); !first_sums || !first_sums->holds(cost)) {
    trial.fail(step, "path.route.tie",
               fmt::format(".legs  got {} along {}: an earlier link joins two of those places at no greater cost", legs,
                           places));
  }
}

}  // namespace tycho::conformance::path
