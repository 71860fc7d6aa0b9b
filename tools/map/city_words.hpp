#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tycho/city/planner.hpp"

// How people write a city's places, levels and journeys. What cannot be read is refused with the reason.
namespace tycho::map {

inline constexpr const char* spot_help = "X,Y,SPOT, where SPOT is a building's number, station, helipad or core";
// An address, "X,Y,SPOT", or "core" alone. It must exist.
city::Place read_place(const city::City& town, std::string_view text);
// "all", "none", or a list such as "taxi,subway=2".
city::Levels read_levels(std::string_view text);
// "LATITUDE,LONGITUDE"
std::pair<int, int> read_district(std::string_view text);

// A run of legs by one transport, as a person would be told it. Crossings count as walking.
struct Stage {
  city::Transport by;
  city::Place from, to;
  int time;
};
std::vector<Stage> stages(const city::Journey& journey);

// "45 s", "3 min 20 s", "26 h 5 min"
std::string duration_text(std::int64_t seconds);
// "taxi to 1207 Alder Street (56 s)"
std::string ride_text(const city::City& town, city::Transport by, city::Place to, int time);

}  // namespace tycho::map
