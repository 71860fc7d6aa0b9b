#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tycho/common/random.hpp"
#include "tycho/floor/floor.hpp"

// Getting about a floor (spec/floor-transport.md).
namespace tycho::floor {

// What has been bought with Wildcards, at the city's offices.
struct Unlocked {
  bool tube = false, hub = false;
};

enum class StopAt : std::uint8_t { nothing, hub, junction };

struct Constraints {
  std::vector<int> avoid;  // Hallways that the tube does not take at a junction.
  StopAt stop_at = StopAt::nothing;
};

inline constexpr int top_speed = 3, max_ride = 10'000;

// The tube's source of chance on one storey of a building.
Random tube_random(std::uint32_t building_seed, int storey);

// Someone on a floor, with a clock. Each call that cannot be done throws a Refusal with the reason, and changes
// nothing. An exit is an index into `exits()`.
class Visitor {
 public:
  Visitor(Floor floor, HallPoint at, Unlocked unlocked, Random random);

  const Floor& floor() const { return floor_; }
  HallPoint at() const { return at_; }
  std::int64_t clock() const { return clock_; }  // Seconds.
  bool is_riding() const { return ride_.has_value(); }
  int speed() const { return speed_; }
  const Constraints& constraints() const { return constraints_; }
  std::vector<Arm> exits() const { return floor_.exits(at_); }

  // One bay.
  void walk(int exit);

  // Gets into the tube, facing that exit.
  void board(int exit);
  // Lets the tube run for that many bays, or until a constraint stops it. Answers the arms taken.
  std::vector<Arm> ride(int count);
  void stop();
  void set_speed(int speed);
  void constrain(Constraints constraints);

  // The junctions that hub transport goes to from here, were it unlocked.
  std::vector<int> destinations() const;
  void transport(int junction);

 private:
  struct Ride {
    Arm arm;  // The one that was taken last, or else the one faced.
    bool has_set_off = false;
  };

  Arm exit_numbered(int exit) const;
  void require_on_foot() const;
  void require_riding() const;
  void require_tube() const;
  Arm next_arm();
  bool must_stop_here() const;

  Floor floor_;
  HallPoint at_;
  Unlocked unlocked_;
  Random random_;
  std::int64_t clock_ = 0;
  std::optional<Ride> ride_;
  int speed_ = 1;
  Constraints constraints_;
};

}  // namespace tycho::floor
