#pragma once

#include "conformance/modules/game/gormlaks.hpp"

namespace tycho::conformance::tiles {

// Follows a play, and objects unless the rules allow step `last`. Earlier steps are taken on trust.
void referee(Trial& trial, std::size_t last);

// One request of a case.
struct Game {
  std::size_t first_step;
  Model start;
  Ties ties;  // In the order in which they were settled.
};

// Objects unless the rules allow every step up to `last`.
std::vector<Game> referee_all(Trial& trial, std::size_t last);

}  // namespace tycho::conformance::tiles
