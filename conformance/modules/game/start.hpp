#pragma once

#include "conformance/modules/game/model.hpp"

namespace tycho::conformance::tiles {

// The game that the request from step `first` begins with. With no `map`, that step must be `world`, and shows it.
Model first_model(Trial& trial, std::size_t first);

// Objects unless the model, which that step showed, is a right generated start.
void require_generated_start(Bench bench, const Model& model);

// The tiles of a generated start on which a gormlak may be, in reading order.
std::vector<Tile> lairs_in(const Model& model);

}  // namespace tycho::conformance::tiles
