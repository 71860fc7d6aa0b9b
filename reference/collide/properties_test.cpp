#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <bitset>

#include "tycho/collide/space.hpp"

namespace tycho::collide {
namespace {

constexpr int side = 16;
using Cells = std::bitset<std::size_t{side} * side>;

Box any_box() {
  const int x = *rc::gen::resize(100, rc::gen::inRange(0, side)), y = *rc::gen::resize(100, rc::gen::inRange(0, side));
  return {1.0 * x, 1.0 * y, 1.0 * *rc::gen::inRange(x + 1, side + 1), 1.0 * *rc::gen::inRange(y + 1, side + 1)};
}

// The oracle paints boxes, where the space compares their edges.
Cells painted(const Box& box) {
  Cells cells;
  for (int y = static_cast<int>(box.y0); y < box.y1; ++y) {
    for (int x = static_cast<int>(box.x0); x < box.x1; ++x) cells.set(y * side + x);
  }
  return cells;
}

// [collide.live.lists] [collide.live.pick] Over the wire, a list is never swapped for another.
RC_GTEST_PROP(SpaceProperty, FollowsTheListThatItsFunctionAnswers, ()) {
  struct Door {
    Box box;
    bool shut;
  };
  std::vector<Door> floors[2];
  int floor = 0;
  Space space;
  space.boxes([&] { return std::span(floors[floor]); },
              [](const Door& door) { return door.shut ? std::optional(door.box) : std::nullopt; });

  for (int turns = *rc::gen::inRange(1, 30); turns > 0; --turns) {
    floor = *rc::gen::inRange(0, 2);
    std::vector<Door>& doors = floors[floor];
    if (*rc::gen::arbitrary<bool>()) doors.push_back({any_box(), true});
    if (!doors.empty()) doors[*rc::gen::inRange<std::size_t>(0, doors.size())].shut = *rc::gen::arbitrary<bool>();

    const Box area = any_box();
    const auto met = std::ranges::find_if(
        doors, [&](const Door& door) { return door.shut && (painted(door.box) & painted(area)).any(); });
    RC_ASSERT(space.hits(area) == (met == doors.end() ? std::nullopt : std::optional(met->box)));
  }
}

RC_GTEST_PROP(SpaceProperty, SlopesBetweenAreThoseThatWayFindsAlongTheSpan, ()) {
  const Box box = any_box();
  const int rise = *rc::gen::inRange(-2, 3), a = *rc::gen::resize(100, rc::gen::inRange(-1, side + 2));
  const std::vector<Way> ways{{box.x0, box.y0, box.x1, box.y0 + rise}};
  Space space;
  space.ways(ways);
  for (int b = -1; b <= side + 1; ++b) {
    bool found = false;
    for (int x = std::min(a, b); x <= std::max(a, b); ++x) found = found || space.way(x, -99, 99);
    RC_ASSERT(space.slopes_between(a, b) == (found && rise != 0 ? ways : std::vector<Way>()));
  }
}

}  // namespace
}  // namespace tycho::collide
