#pragma once

#include "conformance/judges/game_model.hpp"

namespace tycho::conformance::walls {

// Follows a play from its start through step `last`, and answers the game as it then stands. Each step from `first` on
// must be one that the rules allow. Earlier steps are taken on trust.
Model referee(Trial& trial, std::size_t first, std::size_t last);

// The JSON in a save. Objects unless the bytes are a zlib stream of an object with a format number.
Value save_contents(Bench bench, const Value& bytes);

}  // namespace tycho::conformance::walls
