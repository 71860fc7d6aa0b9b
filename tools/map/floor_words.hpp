#pragma once

#include <string>

#include "tycho/floor/floor.hpp"

// What the map and the game call the parts of a floor.
namespace tycho::map {

// "split branch"
std::string label_words(floor::Label label);
// "1 elevator, 5 rooms"
std::string hub_words(const floor::Hub& hub);
// 'E' for an elevator, 'S' for a staircase, 'B' for both, and 'H' for neither.
char hub_letter(const floor::Hub& hub);

}  // namespace tycho::map
