#include "tools/map/floor_words.hpp"

#include "conformance/runner/report/text.hpp"

namespace tycho::map {

using conformance::counted;

std::string label_words(floor::Label label) {
  std::string words;
  for (const char letter : name(label)) {
    const bool starts_word = letter >= 'A' && letter <= 'Z';
    if (starts_word) words += ' ';
    words += starts_word ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return words;
}

std::string hub_words(const floor::Hub& hub) {
  std::string words;
  if (hub.elevators > 0) words += counted(hub.elevators, "elevator") + ", ";
  if (hub.staircases > 0) words += counted(hub.staircases, "staircase") + ", ";
  return words + counted(hub.rooms.size(), "room");
}

char hub_letter(const floor::Hub& hub) {
  if (hub.elevators > 0) return hub.staircases > 0 ? 'B' : 'E';
  return hub.staircases > 0 ? 'S' : 'H';
}

}  // namespace tycho::map
