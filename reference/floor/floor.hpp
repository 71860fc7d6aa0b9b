#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A floor as a graph: hallways, and the junctions that tie their points together (spec/floor.md).
namespace tycho::floor {

// A hallway's points are 0 to `bays`. Between each two lies a bay, with a room on either side.
inline constexpr int bays = 20;
inline constexpr int hallway_rooms = 2 * bays;
inline constexpr int min_hallways = 2, max_hallways = 100;

struct HallPoint {
  int hallway = 0, along = 0;

  bool is_end() const { return along == 0 || along == bays; }
  auto operator<=>(const HallPoint&) const = default;
};

// One way out of a point: a bay's length along its hallway, forwards (+1) or back (−1).
struct Arm {
  HallPoint from;
  int step = 1;

  HallPoint to() const { return {from.hallway, from.along + step}; }
  Arm reversed() const { return {to(), -step}; }
  auto operator<=>(const Arm&) const = default;
};

struct Hub {
  int staircases = 0, elevators = 0;
  std::vector<int> rooms;

  // Hub transport calls only at these.
  bool is_served() const { return staircases > 0 || elevators > 0; }
  bool operator==(const Hub&) const = default;
};

// The first seven are also the ways in which a hallway attaches.
enum class Label : std::uint8_t {
  lengthening,
  split,
  intersection,
  branch,
  split_branch,
  intersection_branch,
  complex_intersection,
  loop
};
// In camel case, as on the wire.
std::string_view name(Label label);

// Points that are one place.
struct Junction {
  std::vector<HallPoint> points;
  std::optional<Hub> hub;

  // How many hallways run through it, rather than end in it.
  int middles() const;
  // The number of arms. [floor.hub.congested]
  int congestion() const { return static_cast<int>(points.size()) + middles(); }
  Label label() const;
  bool operator==(const Junction&) const = default;
};

class Floor {
 public:
  // Hallways that do not meet yet. Refuses a count outside 2 to 100.
  explicit Floor(int hallways);
  // Refuses a junction of fewer than two points, a point that does not exist, and a point named twice.
  Floor(int hallways, const std::vector<Junction>& junctions);

  int hallways() const { return static_cast<int>(junction_at_.size()) / (bays + 1); }
  const std::vector<Junction>& junctions() const { return junctions_; }
  // Refuses an index that does not exist.
  const Junction& junction(int index) const;
  // These two refuse a point that does not exist.
  std::optional<int> junction_at(HallPoint point) const { return junction_at_[slot(point)]; }
  std::vector<Arm> exits(HallPoint point) const;

  // Puts `from` into the junction at `to`, which is made if there is none. Refuses a `from` that is in a junction.
  void join(HallPoint from, HallPoint to);
  void make_hub(int index, Hub hub);

  bool operator==(const Floor&) const = default;

 private:
  std::size_t slot(HallPoint point) const;
  void enter(HallPoint point, int index);

  std::vector<Junction> junctions_;
  std::vector<std::optional<int>> junction_at_;
};

// Refuses a value outside the range, both ends included, and says what it was for.
int require_within(int value, int least, int most, std::string_view what);

}  // namespace tycho::floor
