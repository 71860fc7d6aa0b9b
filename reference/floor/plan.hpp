#pragma once

#include <optional>
#include <vector>

#include "tycho/floor/building.hpp"
#include "tycho/floor/floor.hpp"

namespace tycho::floor {

struct Attachment {
  Label way;
  HallPoint from, to;
  bool operator==(const Attachment&) const = default;
};

struct Ending {
  Fate fate;
  HallPoint from;
  std::optional<HallPoint> to;  // Empty for a dead end.
  bool operator==(const Ending&) const = default;
};

// A generated floor, with the record of how it was made.
struct Plan {
  Floor floor;
  std::vector<std::vector<int>> rooms;  // Those that hubs have left to each hallway, in rising order.
  std::vector<Attachment> attachments;
  std::vector<Ending> endings;
  bool operator==(const Plan&) const = default;
};

// Room 40h + 2b + s is on side s of bay b of hallway h, until a hub takes it.
constexpr int hallway_of(int room) { return room / hallway_rooms; }
constexpr int bay_of(int room) { return room % hallway_rooms / 2; }

// Storey 0 is the ground floor. Refuses a storey outside 0 to 999, and a building with a number out of range.
Plan generate(const Building& building, int storey);

}  // namespace tycho::floor
