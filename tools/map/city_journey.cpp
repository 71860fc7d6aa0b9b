#include <fmt/format.h>

#include <algorithm>

#include "tools/map/city_map.hpp"
#include "tools/map/city_words.hpp"
#include "tycho/city/address.hpp"

namespace tycho::map {
namespace {

using city::Place;
using city::Transport;

constexpr Ink text_ink{0x22262b}, faint_ink{0x7a828c}, white{0xffffff}, street_ink{0xdde0e4};
constexpr int margin = 30, heading_height = 55, line_height = 21, most_stages = 14;

// The square of blocks that is shown.
struct View {
  const city::City& town;
  Point corner;
  int x0 = 0, y0 = 0, blocks = 0;

  double scale() const { return city_panel_side / blocks; }
  Point at(double x, double y) const { return {corner.x + (x - x0) * scale(), corner.y + (y - y0) * scale()}; }
  Point at(Place place) const {
    const Point point = point_in_block(town, place);
    return at(place.x + point.x, place.y + point.y);
  }
};

View view_of(const city::City& town, Point corner, const city::Journey& journey) {
  int left = journey.from.x, right = left, top = journey.from.y, bottom = top;
  for (const city::Ride& leg : journey.legs) {
    left = std::min(left, leg.to.x);
    right = std::max(right, leg.to.x);
    top = std::min(top, leg.to.y);
    bottom = std::max(bottom, leg.to.y);
  }
  const int blocks = std::min((std::max(right - left, bottom - top) + 1) * 5 / 4 + 2, town.size());
  const auto first = [&](int low, int high) {
    return std::clamp((low + high + 1 - blocks) / 2, 0, town.size() - blocks);
  };
  return {town, corner, first(left, right), first(top, bottom), blocks};
}

void draw_streets(Sheet& sheet, const View& view) {
  const auto in_town = [&](int block) { return std::clamp<double>(block, 0.5, view.town.size() - 0.5); };
  const Pen pen{street_ink, std::max(1.0, view.scale() / 10)};
  for (int line = 0; line < view.blocks; ++line) {
    const double x = view.x0 + line + 0.5, y = view.y0 + line + 0.5;
    sheet.line(view.at(in_town(view.x0), y), view.at(in_town(view.x0 + view.blocks), y), pen);
    sheet.line(view.at(x, in_town(view.y0)), view.at(x, in_town(view.y0 + view.blocks)), pen);
  }
  const city::Streets named = city::streets(view.town);
  for (int line = view.blocks / 14; line < view.blocks; line += view.blocks / 7 + 1) {
    const Point crossroads = view.at(view.x0 + line + 0.5, view.y0 + line + 0.5);
    sheet.text({view.corner.x + city_panel_side + 6, crossroads.y}, named.horizontal[view.y0 + line], {faint_ink, 11});
    sheet.text({crossroads.x, view.corner.y + city_panel_side + 12}, named.vertical[view.x0 + line],
               {faint_ink, 11, Align::centre});
  }
}

void draw_landmarks(Sheet& sheet, const View& view) {
  const double dot = std::clamp(view.scale() / 8, 1.8, 5.0);
  for (int y = view.y0; y < view.y0 + view.blocks; ++y) {
    for (int x = view.x0; x < view.x0 + view.blocks; ++x) {
      const Point pad = view.at({x, y, city::helipad_spot});
      if (city::is_centre(x, y)) sheet.disc(pad, dot, {ink_of(Transport::helipad2).rgb, 0.5});
      if (city::is_top_centre(x, y)) sheet.ring(pad, dot + 4, {ink_of(Transport::helipad3), 1.5});
      const city::Station station = city::station_in(view.town, x, y);
      if (station == city::Station::none) continue;
      const Point stop = view.at({x, y, city::station_spot});
      const double half = station == city::Station::vhst ? dot + 2.5 : dot;
      sheet.rectangle({stop.x - half, stop.y - half}, 2 * half, 2 * half, ink_of(Transport::train));
    }
  }
}

void draw_legs(Sheet& sheet, const View& view, const city::Journey& journey) {
  Place at = journey.from;
  for (const city::Ride& leg : journey.legs) {
    // A taxi keeps to its streets, so it goes round the corner.
    std::vector<Point> points{view.at(at), view.at(leg.to)};
    if (leg.by == Transport::taxi && at.is_building() && leg.to.is_building() &&
        (city::offset_of(at.spot) < city::corner_offset) != (city::offset_of(leg.to.spot) < city::corner_offset)) {
      const int corner = city::building_at(city::quadrant_of(at.spot), city::corner_offset);
      points.insert(points.begin() + 1, view.at({at.x, at.y, corner}));
    }
    sheet.path(points, {ink_of(leg.by), 3.5});
    if (leg.to.spot >= city::station_spot) sheet.disc(points.back(), 4, ink_of(leg.by));
    at = leg.to;
  }
  for (const auto& [place, letter] : {std::pair(journey.from, "A"), std::pair(at, "B")}) {
    const Point end = view.at(place);
    const Point flag{end.x, end.y + (end.y < view.corner.y + 30 ? 20 : -20)};  // Never over the heading.
    sheet.line(end, flag, {text_ink, 1.5});
    sheet.disc(flag, 10, text_ink);
    sheet.text(flag, letter, {white, 13, Align::centre, true});
  }
}

void draw_key(Sheet& sheet, Point pen, const city::City& town, const std::vector<Stage>& stages) {
  sheet.text(pen, "Dots are helipads of tier 2, rings those of tier 3, and squares are stations.", {faint_ink, 13});
  for (std::size_t index = 0; index < stages.size(); ++index) {
    pen.y += line_height;
    if (index == most_stages) {
      sheet.text(pen, fmt::format("and {} more", stages.size() - index), {faint_ink, 13});
      return;
    }
    const Stage& stage = stages[index];
    sheet.line(pen, {pen.x + 24, pen.y}, {ink_of(stage.by), 4});
    sheet.text({pen.x + 34, pen.y}, ride_text(town, stage.by, stage.to, stage.time), {text_ink, 13});
  }
}

}  // namespace

Ink ink_of(Transport transport) {
  switch (transport) {
    case Transport::taxi: return {0xe0a100};
    case Transport::subway: return {0x1f6fd0};
    case Transport::helipad: return {0x1b9e77};
    case Transport::helipad2: return {0x8e44c9};
    case Transport::helipad3: return {0xe0457b};
    case Transport::metro: return {0x12a5b8};
    case Transport::train: return {0x8a5a2b};
    default: return {0x4a4f55};
  }
}

void draw_journey(Sheet& sheet, Point corner, const city::City& town, const city::Journey& journey) {
  const View view = view_of(town, corner, journey);
  sheet.text({corner.x, corner.y - 22},
             fmt::format("From {}: {}", city::describe(town, journey.from), duration_text(journey.time)),
             {text_ink, 18, Align::left, true});
  draw_streets(sheet, view);
  draw_landmarks(sheet, view);
  draw_legs(sheet, view, journey);
  draw_key(sheet, {corner.x, corner.y + city_panel_side + 38}, town, stages(journey));
}

Sheet city_sheet(const city::City& town, const city::Journey& journey) {
  constexpr int side = static_cast<int>(city_panel_side), names_width = 100;
  const int lines = std::clamp(static_cast<int>(stages(journey).size()), 1, most_stages + 1);
  Sheet sheet(2 * side + 3 * margin + names_width, heading_height + side + 38 + lines * line_height + margin, white);
  draw_block(sheet, {margin, heading_height}, town, journey.from);
  draw_journey(sheet, {2 * margin + side, heading_height}, town, journey);
  return sheet;
}

}  // namespace tycho::map
