#include "tools/play/floor_walk.hpp"

#include <algorithm>

#include "tools/play/floor_screen.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::play {
namespace {

// Game seconds for one floor, and real milliseconds for one bay at the tube's lowest speed.
constexpr int stairs_time = 30, elevator_time = 5;
constexpr int slowest_frame_ms = 240;

// The junction of each staircase, or of each elevator.
std::vector<int> shafts(const floor::Floor& floor, bool elevators) {
  std::vector<int> junctions;
  for (int index = 0; index < std::ssize(floor.junctions()); ++index) {
    if (const auto& hub = floor.junction(index).hub)
      junctions.insert(junctions.end(), elevators ? hub->elevators : hub->staircases, index);
  }
  return junctions;
}

// Steps out of that staircase or elevator. A building with none is entered by a hallway's end.
FloorScene arrive(const FloorVisit& visit, int storey, bool by_elevator, std::size_t shaft) {
  floor::Plan plan =
      floor::generate({.seed = visit.seed, .staircases = visit.staircases, .elevators = visit.elevators}, storey);
  const std::vector<int> doors = shafts(plan.floor, by_elevator);
  const floor::HallPoint at =
      doors.empty() ? floor::HallPoint{} : std::ranges::min(plan.floor.junction(doors[shaft]).points);
  floor::Visitor visitor(plan.floor, at, {visit.has_tube, visit.has_hub_transport},
                         floor::tube_random(visit.seed, storey));
  return {storey, std::move(plan), std::move(visitor)};
}

class FloorWalk {
 public:
  explicit FloorWalk(const FloorVisit& visit)
      : visit_(visit), scene_(arrive(visit, visit.first_storey, visit.elevators > 0, 0)) {}

  std::int64_t run(Terminal& terminal) {
    for (;;) {
      draw_floor(terminal, visit_, scene_);
      const std::optional<int> pressed = visitor().is_riding()
                                             ? terminal.read_key_within(slowest_frame_ms >> (visitor().speed() - 1))
                                             : terminal.read_key();
      if (!pressed) {
        ride_a_bay();
      } else if (!take(*pressed >= 'A' && *pressed <= 'Z' ? *pressed - 'A' + 'a' : *pressed)) {
        return scene_.seconds();
      }
    }
  }

 private:
  floor::Visitor& visitor() { return scene_.visitor; }

  // Answers whether the player stays.
  bool take(int pressed) {
    if (pressed == 'q' || (pressed == key::escape && !scene_.choosing_hub)) return false;
    if (pressed == key::resized) return true;
    scene_.news.clear();
    try {
      scene_.choosing_hub ? choose_hub(pressed) : act(pressed);
    } catch (const Refusal& refusal) {
      scene_.news = refusal.what();
    }
    return true;
  }

  void act(int pressed) {
    switch (pressed) {
      case key::up:
      case key::down: return move_choice(pressed, visitor().exits().size());
      case key::left: return step(-1);
      case key::right: return step(1);
      case key::enter: return follow(visitor().exits()[scene_.chosen]);
      case '<': return climb(1);
      case '>': return climb(-1);
      case 't': return visitor().board(scene_.chosen);
      case ' ': return visitor().stop();
      case '+':
      case '=': return visitor().set_speed(visitor().speed() + 1);
      case '-': return visitor().set_speed(visitor().speed() - 1);
      case 'a': return toggle_avoidance();
      case 'c': return change_stops();
      case 'h': return offer_hubs();
      default: return;
    }
  }

  void move_choice(int pressed, std::size_t choices) {
    const int count = static_cast<int>(choices);
    scene_.chosen = (scene_.chosen + (pressed == key::up ? count - 1 : 1)) % count;
  }

  std::optional<int> exit_number(floor::Arm arm) {
    const std::vector<floor::Arm> exits = visitor().exits();
    const auto found = std::ranges::find(exits, arm);
    return found == exits.end() ? std::nullopt : std::optional<int>(found - exits.begin());
  }

  // Chooses the exit straight on, or else any but the way back, so that Enter keeps going.
  void face_onward(floor::Arm came_by) {
    const int last = static_cast<int>(visitor().exits().size()) - 1;
    const int other = exit_number(came_by.reversed()) == 0 ? last : 0;
    scene_.chosen = exit_number({came_by.to(), came_by.step}).value_or(other);
  }

  void step(int direction) {
    const floor::Arm arm{visitor().at(), direction};
    const std::optional<int> exit = exit_number(arm);
    if (!exit) throw Refusal("this hallway ends here");
    visitor().walk(*exit);
    face_onward(arm);
  }

  void follow(floor::Arm arm) {
    const floor::HallPoint goal = next_landmark(visitor().floor(), arm);
    visitor().walk(*exit_number(arm));
    face_onward(arm);
    while (visitor().at() != goal) step(arm.step);
  }

  void ride_a_bay() {
    face_onward(visitor().ride(1).front());
    if (!visitor().is_riding()) scene_.news = "the tube has stopped";
  }

  void toggle_avoidance() {
    floor::Constraints constraints = visitor().constraints();
    const int hallway = visitor().exits()[scene_.chosen].from.hallway;
    if (std::erase(constraints.avoid, hallway) == 0) constraints.avoid.push_back(hallway);
    visitor().constrain(constraints);
  }

  void change_stops() {
    floor::Constraints constraints = visitor().constraints();
    constraints.stop_at = static_cast<floor::StopAt>((static_cast<int>(constraints.stop_at) + 1) % 3);
    visitor().constrain(constraints);
  }

  void offer_hubs() {
    if (!visit_.has_hub_transport) throw Refusal("hub transport is locked: unlock it with Wildcards at its office");
    if (visitor().is_riding()) throw Refusal("stop the tube first");
    if (visitor().destinations().empty())
      throw Refusal("hub transport runs only between hubs with a staircase or an elevator");
    scene_.choosing_hub = true;
    scene_.chosen = 0;
  }

  void choose_hub(int pressed) {
    const std::vector<int> destinations = visitor().destinations();
    if (pressed == key::up || pressed == key::down) move_choice(pressed, destinations.size());
    if (pressed != key::enter && pressed != key::escape) return;
    if (pressed == key::enter) visitor().transport(destinations[scene_.chosen]);
    scene_.choosing_hub = false;
    scene_.chosen = 0;
  }

  // The nth staircase or elevator of one floor is the nth of the next.
  void climb(int storeys) {
    if (visitor().is_riding()) throw Refusal("stop the tube first");
    const int here = visitor().floor().junction_at(visitor().at()).value_or(-1);
    const int storey = scene_.storey + storeys;
    for (const bool by_elevator : {true, false}) {
      const std::vector<int> doors = shafts(visitor().floor(), by_elevator);
      const auto door = std::ranges::find(doors, here);
      if (door == doors.end()) continue;
      if (storey < 0 || storey >= visit_.floors)
        throw Refusal(storey < 0 ? "this is the ground floor" : "this is the top floor");
      const std::int64_t seconds = scene_.seconds() + (by_elevator ? elevator_time : stairs_time);
      scene_ = arrive(visit_, storey, by_elevator, door - doors.begin());
      scene_.earlier_seconds = seconds;
      return;
    }
    throw Refusal("there is no staircase or elevator here");
  }

  const FloorVisit& visit_;
  FloorScene scene_;
};

}  // namespace

std::int64_t walk_floors(Terminal& terminal, const FloorVisit& visit) { return FloorWalk(visit).run(terminal); }

}  // namespace tycho::play
