#include "conformance/runner/module.hpp"

namespace tycho::conformance {

// Every move has one right answer, so there are no judges.
Module move_module() {
  return {.name = "move",
          .given_keys = {"space", "body", "numbers", "options"},
          .ops = {{"step", {"move.platform.phases"}},
                  {"hits", {"move.platform.blocked"}},
                  {"tune", {"move.platform.numbers"}},
                  {"topdown", {"move.topdown.slide", "move.topdown.turns", "move.topdown.wedged"}},
                  {"replace", {"collide.live.lists"}},
                  {"setTile", {"collide.live.tiles"}}}};
}

}  // namespace tycho::conformance
