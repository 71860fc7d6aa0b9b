#include "tycho/floor/visitor.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "tycho/common/refusal.hpp"
#include "tycho/floor/building.hpp"

namespace tycho::floor {
namespace {

// Seconds: a bay on foot, a bay by tube at each speed, and a whole trip between hubs.
constexpr int walk_time = 8;
constexpr std::array<int, top_speed> tube_times{4, 2, 1};
constexpr int hub_time = 20;

bool is_served(const Junction& junction) { return junction.hub && junction.hub->is_served(); }

}  // namespace

// [floor.tube.seeded]
Random tube_random(std::uint32_t building_seed, int storey) { return Random(building_seed, {tube_stream, storey}); }

// [floor.visit.start]
Visitor::Visitor(Floor floor, HallPoint at, Unlocked unlocked, Random random)
    : floor_(std::move(floor)), at_(at), unlocked_(unlocked), random_(random) {
  floor_.junction_at(at);  // Refuses a point that does not exist.
}

Arm Visitor::exit_numbered(int exit) const {
  const std::vector<Arm> arms = exits();
  return arms[require_within(exit, 0, static_cast<int>(arms.size()) - 1, "an exit's number here")];
}

// [floor.tube.aboard]
void Visitor::require_on_foot() const {
  if (ride_) throw Refusal("that cannot be done from the tube: stop it first");
}

void Visitor::require_riding() const {
  require_tube();
  if (!ride_) throw Refusal("that can be done only in the tube: board it first");
}

// [floor.tube.locked]
void Visitor::require_tube() const {
  if (!unlocked_.tube) throw Refusal("tube transit is locked: unlock it with Wildcards at its office");
}

// [floor.walk.bay]
void Visitor::walk(int exit) {
  require_on_foot();
  at_ = exit_numbered(exit).to();
  clock_ += walk_time;
}

// [floor.tube.board]
void Visitor::board(int exit) {
  require_tube();
  require_on_foot();
  ride_ = Ride{exit_numbered(exit)};
}

// [floor.tube.onward] [floor.tube.avoid]
Arm Visitor::next_arm() {
  if (!ride_->has_set_off) return ride_->arm;
  const Arm back = ride_->arm.reversed();
  std::vector<Arm> onward = exits();
  std::erase(onward, back);
  if (floor_.junction_at(at_)) {
    std::erase_if(onward, [&](Arm arm) { return std::ranges::binary_search(constraints_.avoid, arm.from.hallway); });
  }
  if (onward.empty()) return back;
  // [floor.tube.random] [floor.draw.tube]
  return onward.size() == 1 ? onward.front() : onward[random_.below(static_cast<int>(onward.size()))];
}

// [floor.tube.stop-at]
bool Visitor::must_stop_here() const {
  const std::optional<int> junction = floor_.junction_at(at_);
  if (!junction || constraints_.stop_at == StopAt::nothing) return false;
  return constraints_.stop_at == StopAt::junction || floor_.junction(*junction).hub;
}

// [floor.tube.ride]
std::vector<Arm> Visitor::ride(int count) {
  require_riding();
  require_within(count, 0, max_ride, "the number of bays to ride");
  std::vector<Arm> taken;
  while (ride_ && std::cmp_less(taken.size(), count)) {
    taken.push_back(next_arm());
    ride_ = Ride{taken.back(), true};
    at_ = taken.back().to();
    clock_ += tube_times[speed_ - 1];
    if (must_stop_here()) ride_.reset();
  }
  return taken;
}

// [floor.tube.stop]
void Visitor::stop() {
  require_riding();
  ride_.reset();
}

// [floor.tube.speed]
void Visitor::set_speed(int speed) {
  require_tube();
  speed_ = require_within(speed, 1, top_speed, "the tube's speed");
}

// [floor.tube.constrain]
void Visitor::constrain(Constraints constraints) {
  require_tube();
  for (const int hallway : constraints.avoid) require_within(hallway, 0, floor_.hallways() - 1, "a hallway to avoid");
  std::ranges::sort(constraints.avoid);
  constraints_ = std::move(constraints);
}

// [floor.transport.network]
std::vector<int> Visitor::destinations() const {
  const std::optional<int> here = floor_.junction_at(at_);
  std::vector<int> others;
  if (!here || !is_served(floor_.junction(*here))) return others;
  for (int index = 0; std::cmp_less(index, floor_.junctions().size()); ++index) {
    if (index != *here && is_served(floor_.junction(index))) others.push_back(index);
  }
  return others;
}

// [floor.transport.trip]
void Visitor::transport(int junction) {
  // [floor.transport.locked]
  if (!unlocked_.hub) throw Refusal("hub transport is locked: unlock it with Wildcards at its office");
  require_on_foot();
  const Junction& target = floor_.junction(junction);
  if (!std::ranges::binary_search(destinations(), junction)) {
    throw Refusal(
        "hub transport runs only from one hub with a staircase or an elevator to another, so not from here "
        "to junction " +
        std::to_string(junction));
  }
  at_ = std::ranges::min(target.points);
  clock_ += hub_time;
}

}  // namespace tycho::floor
