#include "tycho/dungeon/options.hpp"

#include <sstream>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::dungeon {
namespace {

using std::to_string;

void require_length(const std::string& name, int tiles) {
  if (tiles < 3 || tiles > max_level_side) {
    throw Refusal(name + " must be from 3 to " + to_string(max_level_side) + ", not " + to_string(tiles));
  }
}

template <typename Number>
void require_range(const std::string& name, Range<Number> range, int least, int most) {
  if (least <= range.min && range.min <= range.max && range.max <= most) return;
  std::ostringstream why;
  why << name << " must be [min, max] with " << least << " ≤ min ≤ max ≤ " << most << ", not [" << range.min << ", "
      << range.max << "]";
  throw Refusal(why.str());
}

}  // namespace

void require_possible(const Options& options) {
  // [dungeon.options.ranges]
  require_length("w", options.w);
  require_length("h", options.h);
  require_range("rooms", options.rooms, 1, max_rooms);
  require_range("side", options.side, 1, max_level_side);
  require_range("loops", options.loops, 0, 1);
  require_range("doors", options.doors, 0, 1);

  // [dungeon.options.fit]
  const int capacity = rooms_along(options.w, options) * rooms_along(options.h, options);
  if (capacity < options.rooms.min) {
    throw Refusal("rooms asks for at least " + to_string(options.rooms.min) + ", but a level of " +
                  to_string(options.w) + " × " + to_string(options.h) + " holds at most " + to_string(capacity) +
                  " with a side of " + to_string(options.side.min) + " or more");
  }
}

}  // namespace tycho::dungeon
