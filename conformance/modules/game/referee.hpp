#pragma once

#include "conformance/modules/game/model.hpp"

namespace tycho::conformance::tiles {

// Follows a play from its start, and objects unless the rules allow step `last`. Earlier steps are taken on trust.
void referee(Trial& trial, std::size_t last);

// The JSON in a save. Objects unless the bytes are a zlib stream of an object with a format number.
Value save_contents(Bench bench, const Value& bytes);

}  // namespace tycho::conformance::tiles
