#pragma once

#include "conformance/modules/game/model.hpp"

namespace tycho::conformance::tiles {

// A choice that [game.gormlak.ties] covers.
struct Tie {
  bool of_goal;               // Or else of a step with no goal.
  Gormlak before;             // The gormlak that chose.
  std::vector<Tile> options;  // Two or more, in reading order.
  std::size_t taken;
};
using Ties = std::vector<Tie>;

// Objects unless `moved` is what that gormlak of the model may become by acting, when it has no one to attack.
// Answers the tie that it settled, if any.
std::optional<Tie> require_lawful_move(Bench bench, const Model& model, const Gormlak& gormlak, const Gormlak& moved);

}  // namespace tycho::conformance::tiles
