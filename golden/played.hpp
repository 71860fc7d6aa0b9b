#pragma once

#include <string>

namespace tycho::golden {

inline constexpr const char* played_id = "golden/played";
inline constexpr const char* played_file = "played.json";

// Plays a few seconds of a game on the world modules, and answers the case file that draws it. A `Platform` runner
// crosses a cavern of tiles, and a crowd of wisps follows `distances` to it.
std::string play();

}  // namespace tycho::golden
