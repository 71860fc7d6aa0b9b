#pragma once

#include "tools/map/drawing.hpp"
#include "tycho/city/planner.hpp"

namespace tycho::map {

// Each picture is a square of this side, from its corner, with a heading above it and a key below.
inline constexpr double city_panel_side = 725;

// The block that holds the place: its buildings, tracks and stops, helipad, station and sites.
void draw_block(Sheet& sheet, Point corner, const city::City& town, city::Place place);
// As much of the city as holds the journey.
void draw_journey(Sheet& sheet, Point corner, const city::City& town, const city::Journey& journey);
// A journey beside the block that it starts in.
Sheet city_sheet(const city::City& town, const city::Journey& journey);

// The colour that both pictures give a transport.
Ink ink_of(city::Transport transport);
// From 0 to 1 across the place's block.
Point point_in_block(const city::City& town, city::Place place);

}  // namespace tycho::map
