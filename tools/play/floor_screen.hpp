#pragma once

#include <cstdint>
#include <string>

#include "tools/play/floor_walk.hpp"
#include "tycho/floor/plan.hpp"
#include "tycho/floor/visitor.hpp"

namespace tycho::play {

// All that the screen of a floor shows.
struct FloorScene {
  int storey;
  floor::Plan plan;
  floor::Visitor visitor;
  std::int64_t earlier_seconds = 0;  // On other floors, and between them.
  bool choosing_hub = false;         // The list then holds hub transport's destinations, not the exits.
  int chosen = 0;                    // In that list.
  std::string news;

  std::int64_t seconds() const { return earlier_seconds + visitor.clock(); }
};

// The next junction or dead end along an arm.
floor::HallPoint next_landmark(const floor::Floor& floor, floor::Arm arm);

void draw_floor(Terminal& terminal, const FloorVisit& visit, const FloorScene& scene);

}  // namespace tycho::play
