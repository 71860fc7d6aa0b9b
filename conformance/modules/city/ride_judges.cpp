#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/city/judges.hpp"
#include "conformance/modules/city/model.hpp"

namespace tycho::conformance::city_judges {
namespace {

using city_model::Hop;
using city_model::Place;

// Takes the ride out of those on offer, or objects.
void tick_off(Trial& trial, std::size_t step, const std::string& what, const Value& ride, const Value& levels,
              std::vector<Hop>& offered) {
  const std::string& by = ride.text("by");
  const Place to = city_model::place_of(ride["to"]);
  const auto hop =
      std::find_if(offered.begin(), offered.end(), [&](const Hop& one) { return one.by == by && one.to == to; });
  const std::string told = fmt::format("{}, by {} to {},", what, to_json(by), to_json(ride["to"]));
  if (hop == offered.end()) {
    const bool lockable = std::count(city_model::lockable.begin(), city_model::lockable.end(), by) > 0;
    if (lockable && levels.integer(by, 0) == 0) trial.fail(step, "city.level.locked", told + " is locked");
    trial.fail(step, city_model::rule_for(by), told + " is not on offer there, or is listed twice");
  }
  if (ride.number("time") != hop->time) {
    trial.fail(step, levels.integer(by, 1) > 1 ? "city.level.speed" : hop->rule,
               fmt::format("{} takes {} s, not {}", told, hop->time, to_json(ride["time"])));
  }
  offered.erase(hop);
}

}  // namespace

void rides(Trial& trial, std::size_t step, const Value& /*parameters*/) {
  const Value& levels = trial.args(step)[1];
  std::vector<Hop> offered =
      city_model::Town(given_at(trial.test, step)).hops_from(city_model::place_of(trial.args(step)[0]), levels);
  const std::vector<Value>& listed = trial.result(step).items();
  for (std::size_t index = 0; index < listed.size(); ++index) {
    tick_off(trial, step, fmt::format("ride [{}]", index), listed[index], levels, offered);
  }
  if (offered.empty()) return;
  const Hop& hop = offered.front();
  trial.fail(step, hop.rule,
             fmt::format("the ride by \"{}\" to {}, of {} s, is missing ({} missing in all)", hop.by,
                         to_json(value_of(hop.to)), hop.time, offered.size()));
}

void journey(Trial& trial, std::size_t step, const Value& parameters) {
  const city_model::Town town(given_at(trial.test, step));
  const Value& args = trial.args(step);
  const Value& planned = trial.result(step);
  if (planned.is_null()) trial.fail(step, "city.plan.none", "the answer is null, but there is a journey");

  Value at = args[0];
  double total = 0;
  const std::vector<Value>& legs = planned.list("legs");
  for (std::size_t index = 0; index < legs.size(); ++index) {
    std::vector<Hop> offered =
        town.hops_between(city_model::place_of(at), city_model::place_of(legs[index]["to"]), args[2]);
    tick_off(trial, step, fmt::format("legs[{}], from {}", index, to_json(at)), legs[index], args[2], offered);
    total += legs[index].number("time");
    at = legs[index]["to"];
  }
  if (at != args[1]) {
    trial.fail(step, "city.plan.legs", fmt::format("the legs end at {}, not {}", to_json(at), to_json(args[1])));
  }
  if (planned.number("time") != total) {
    trial.fail(step, "city.plan.legs",
               fmt::format("the legs take {} s, but time is {}", total, planned.number("time")));
  }
  if (total != parameters.number("time", total)) {
    trial.fail(step, "city.plan.quickest",
               fmt::format("the journey takes {} s, and the quickest takes {}", total, parameters.number("time")));
  }
}

}  // namespace tycho::conformance::city_judges
