// Judges a plan's hubs and rooms, once its junctions are known to be sound.

#include <fmt/format.h>

#include <algorithm>

#include "conformance/modules/floor/model.hpp"

namespace tycho::conformance::floors {
namespace {

constexpr int rooms_in_hallway = 2 * last_point;

int arms_of(const Value& junction) {
  int arms = 0;
  for (const Point spot : points_of(junction)) arms += spot.is_end() ? 1 : 2;
  return arms;
}

void check_promises(Trial& trial, std::size_t step, Tally& tally) {
  const std::vector<Value>& junctions = trial.result(step).list("junctions");
  std::int64_t promised = 0;
  for (const char* kind : {"staircases", "elevators"}) {
    std::int64_t built = 0;
    for (const Value& junction : junctions) {
      const int count = junction["hub"].integer(kind, 0);
      if (count < 0) trial.fail(step, "floor.hub.promised", fmt::format("a hub has {} {}", count, kind));
      built += count;
    }
    const int wanted = given_at(trial.test, step).integer(kind, 1);
    if (built != wanted)
      trial.fail(step, "floor.hub.promised", fmt::format("{}: {} promised, {} in the hubs", kind, wanted, built));
    promised += wanted;
  }
  const std::int64_t served = std::ranges::count_if(junctions, is_served);
  if (served != std::min<std::int64_t>(promised, std::ssize(junctions))) {
    trial.fail(step, "floor.hub.promised",
               fmt::format("{} staircases and elevators are in only {} of {} junctions: they may share a hub only "
                           "when every junction has one",
                           promised, served, junctions.size()));
  }
  tally["sharedPlans"] += served < promised;
}

void check_congestion(Trial& trial, std::size_t step) {
  const std::vector<Value>& junctions = trial.result(step).list("junctions");
  std::set<std::pair<int, std::size_t>> served, others;  // Arms, then the index.
  for (std::size_t index = 0; index < junctions.size(); ++index)
    (is_served(junctions[index]) ? served : others).insert({arms_of(junctions[index]), index});
  if (served.empty() || others.empty() || served.begin()->first >= others.rbegin()->first) return;
  trial.fail(
      step, "floor.hub.congested",
      fmt::format("junctions[{}] has {} arms and a staircase or an elevator, but junctions[{}] has {} and neither",
                  served.begin()->second, served.begin()->first, others.rbegin()->second, others.rbegin()->first));
}

void check_spare_hubs(Trial& trial, std::size_t step, const Value& favours, Tally& tally) {
  const std::vector<Value>& junctions = trial.result(step).list("junctions");
  for (std::size_t index = 0; index < junctions.size(); ++index) {
    if (is_served(junctions[index])) continue;
    ++tally["spares"];
    if (!junctions[index].has("hub")) continue;
    ++tally["spares.hubs"];
    if (favours["hubChance"] == Value(0)) {
      trial.fail(step, "floor.hub.chance",
                 fmt::format("junctions[{}] is a hub with no staircase or elevator, but `hubChance` is 0", index));
    }
  }
}

void check_rooms(Trial& trial, std::size_t step) {
  const Value& plan = trial.result(step);
  const int hallways = plan.integer("hallways");
  if (std::ssize(plan.list("rooms")) != hallways) {
    trial.fail(step, "floor.hallway.rooms",
               fmt::format(".rooms want a list for each of {} hallways, got {}", hallways, plan["rooms"].size()));
  }
  std::vector<std::string> holder(static_cast<std::size_t>(hallways) * rooms_in_hallway);
  const auto claim = [&](const std::string& name, const Value& rooms, const std::set<int>& sources, const char* rule) {
    for (const Value& item : rooms.items()) {
      const int room = item.as_integer();
      if (room < 0 || !sources.contains(room / rooms_in_hallway))
        trial.fail(step, rule, fmt::format("{} holds room {}, which is not from a hallway of its own", name, room));
      if (!holder[room].empty())
        trial.fail(step, "floor.room.conserved", fmt::format("room {} is in {} and in {}", room, holder[room], name));
      holder[room] = name;
    }
  };
  for (int hallway = 0; hallway < hallways; ++hallway)
    claim(fmt::format("rooms[{}]", hallway), plan["rooms"][hallway], {hallway}, "floor.hallway.rooms");
  for (std::size_t index = 0; index < plan["junctions"].size(); ++index) {
    const Value& junction = plan["junctions"][index];
    if (!junction.has("hub")) continue;
    const std::string name = fmt::format("junctions[{}].hub", index);
    if (junction["hub"].list("rooms").empty()) trial.fail(step, "floor.hub.rooms", name + " has taken no room");
    std::set<int> sources;
    for (const Point spot : points_of(junction)) sources.insert(spot.hallway);
    claim(name, junction["hub"]["rooms"], sources, "floor.hub.rooms");
  }
  const auto lost = std::ranges::find(holder, "");
  if (lost != holder.end())
    trial.fail(step, "floor.room.conserved", fmt::format("room {} is in no hallway and no hub", lost - holder.begin()));
}

}  // namespace

void check_hubs(Trial& trial, std::size_t step, const Value& favours, Tally& tally) {
  check_promises(trial, step, tally);
  check_congestion(trial, step);
  check_spare_hubs(trial, step, favours, tally);
  check_rooms(trial, step);
}

}  // namespace tycho::conformance::floors
