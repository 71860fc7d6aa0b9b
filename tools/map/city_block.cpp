#include <fmt/format.h>

#include <set>

#include "tools/map/city_lots.hpp"
#include "tools/map/city_map.hpp"
#include "tycho/city/address.hpp"
#include "tycho/city/sites.hpp"

namespace tycho::map {
namespace {

using city::Place;
using city::Track;
using city::Transport;

// A road is three buildings wide: a track on each side, and its name between them.
constexpr double units = 2 * arm_lots + 3, unit = city_panel_side / units;
constexpr Ink text_ink{0x22262b}, faint_ink{0x7a828c}, white{0xffffff}, road_ink{0xe6e8eb};
constexpr Ink face_ink{0xcbd3dd}, corner_ink{0x9eabbb}, wildcard_ink{0xffd23f}, office_ink{0x7fd99a},
    here_ink{0xd7263d};

double sign(int number) { return number < 0 ? -1 : 1; }

class BlockPicture {
 public:
  BlockPicture(Sheet& sheet, Point corner, const city::City& town, Place place)
      : sheet_(sheet), corner_(corner), town_(town), here_(place), out_(outward(town, place.x, place.y)) {}

  void draw() {
    sheet_.frame(corner_, city_panel_side, city_panel_side, {{0xc4c9cf}});
    draw_roads();
    draw_tracks();
    draw_buildings();
    draw_station();
    const Point middle = at(spot(city::helipad_spot));
    sheet_.disc(middle, 0.55 * unit, ink_of(Transport::helipad));
    sheet_.text(middle, "H", {white, 15, Align::centre, true});
    sheet_.ring(at(here_), 0.75 * unit, {here_ink, 3});
    draw_key();
  }

 private:
  Place spot(int number, Track track = Track::none) const { return {here_.x, here_.y, number, track}; }
  Point from_middle(double x, double y) const {
    return {corner_.x + (units / 2 + x) * unit, corner_.y + (units / 2 + y) * unit};
  }
  // A place in the next block is drawn where the way to it leaves this one.
  Point at(Place place) const {
    const Point point = point_in_block(town_, place);
    return {corner_.x + city_panel_side * std::clamp(point.x + place.x - here_.x, 0.0, 1.0),
            corner_.y + city_panel_side * std::clamp(point.y + place.y - here_.y, 0.0, 1.0)};
  }
  void square(Point centre, Ink ink) { sheet_.rectangle({centre.x - 11.5, centre.y - 11.5}, 23, 23, ink); }

  void draw_roads() {
    const city::Streets named = city::streets(town_);
    for (const int side : {-1, 1}) {
      const double start = side < 0 ? -units / 2 : -1.5, length = (units / 2 + 1.5) * unit;
      if (out_.x != side) {
        sheet_.rectangle(from_middle(start, -1.5), length, 3 * unit, road_ink);
        sheet_.text(from_middle(side * 8, 0), named.horizontal[here_.y], {text_ink, 15, Align::centre});
      }
      if (out_.y != side) {
        sheet_.rectangle(from_middle(-1.5, start), 3 * unit, length, road_ink);
        sheet_.text(from_middle(0, side * 8), named.vertical[here_.x], {text_ink, 15, Align::centre, false, -90});
      }
    }
  }

  void draw_buildings() {
    const city::Sites sites = city::sites(town_);
    for (int number = 0; number < city::block_buildings; ++number) {
      const city::Position position = spot(number).position();
      if (!city::exists(town_, position)) continue;
      const int offset = city::offset_of(number);
      Ink ink = offset == city::corner_offset ? corner_ink : face_ink;
      if (std::ranges::count(sites.wildcards, position) > 0) ink = wildcard_ink;
      if (std::ranges::count(sites.offices, position, &city::Office::at) > 0) ink = office_ink;
      const Point centre = at(position);
      square(centre, ink);
      sheet_.text(centre, std::to_string(number), {text_ink, 11, Align::centre});

      if (offset != 3 && offset != city::corner_offset && offset != 21) continue;
      const Lot lot = lot_of(number);
      const Point behind{centre.x + sign(lot.x) * 1.3 * unit * (offset >= city::corner_offset),
                         centre.y + sign(lot.y) * 1.1 * unit * (offset <= city::corner_offset)};
      sheet_.text(behind, city::face(number), {faint_ink, 14, Align::centre, true});
    }
  }

  // On its way to a station, a track keeps to its street as far as the crossroads.
  std::vector<Point> track_between(Place stop, Place next) const {
    if (next.spot != city::station_spot) return {at(stop), at(next)};
    const int corner = city::building_at(city::quadrant_of(stop.spot), city::corner_offset);
    return {at(stop), at(spot(corner, stop.track)), at(next)};
  }

  // What is drawn is what `rides` offers.
  void draw_tracks() {
    const city::Levels subway = city::Levels().set(Transport::subway, 1);
    const Ink ink = ink_of(Transport::subway);
    std::set<Place> stops, entrances;
    for (int number = 0; number <= city::station_spot; ++number) {
      for (const Track track : {Track::none, Track::horizontal, Track::vertical}) {
        const Place from = spot(number, track);
        if (!city::exists(town_, from)) continue;
        for (const city::Ride& ride : city::rides(town_, from, subway)) {
          if (ride.to.track == Track::none) continue;
          (track == Track::none ? entrances : stops).insert(track == Track::none ? ride.to : from);
          if (ride.to.track == track && number != city::station_spot)
            sheet_.path(track_between(from, ride.to), {ink, 2.5});
          if (track == Track::horizontal && ride.to.track == Track::vertical) {
            sheet_.line(at(from), at(ride.to), {ink, 2, 5});
          }
        }
      }
    }
    for (const Place stop : stops) draw_stop(at(stop), entrances.contains(stop));
  }

  void draw_stop(Point centre, bool entrance) {
    sheet_.disc(centre, entrance ? 9 : 6.5, ink_of(Transport::subway));
    if (entrance) sheet_.text(centre, "S", {white, 12, Align::centre, true});
    if (!entrance) sheet_.disc(centre, 4, white);
  }

  void draw_station() {
    const auto box = [&](Place place, const char* label) {
      const Point centre = at(place);
      sheet_.rectangle({centre.x - 27, centre.y - 15}, 54, 30, ink_of(Transport::train));
      sheet_.text(centre, label, {white, 14, Align::centre, true});
    };
    const city::Station station = city::station_in(town_, here_.x, here_.y);
    if (city::exists(town_, spot(city::core_spot))) {
      sheet_.line(at(spot(city::station_spot)), at(spot(city::core_spot)), {ink_of(Transport::train), 3});
      box(spot(city::core_spot), "Core");
    }
    if (station != city::Station::none)
      box(spot(city::station_spot), station == city::Station::vhst ? "VHST" : "Train");
  }

  void draw_key() {
    sheet_.text({corner_.x, corner_.y - 22}, fmt::format("Block {}, {}", here_.x, here_.y),
                {text_ink, 18, Align::left, true});
    Point pen{corner_.x + 12, corner_.y + city_panel_side + 26};
    const auto label = [&](const char* text) { pen.x += sheet_.text({pen.x + 17, pen.y}, text, {text_ink, 13}) + 46; };
    draw_stop(pen, true);
    label("subway entrance");
    draw_stop(pen, false);
    label("stop");
    sheet_.line({pen.x - 12, pen.y}, {pen.x + 12, pen.y}, {ink_of(Transport::subway), 2, 5});
    label("interchange");
    sheet_.disc(pen, 9, ink_of(Transport::helipad));
    label("helipad");
    pen = {corner_.x + 12, pen.y + 30};
    square(pen, wildcard_ink);
    label("Wildcard");
    square(pen, office_ink);
    label("office");
    sheet_.ring(pen, 9, {here_ink, 3});
    label("the journey's start");
    sheet_.text(pen, "A taxi stops at every building of a quadrant.", {faint_ink, 13});
  }

  Sheet& sheet_;
  const Point corner_;
  const city::City& town_;
  const Place here_;
  const Lot out_;
};

}  // namespace

Point point_in_block(const city::City& town, Place place) {
  Point point;  // In units from the middle.
  if (place.spot < city::block_buildings) {
    const Lot lot = lot_of(place.spot);
    point = {lot.x + (place.track == Track::vertical ? 0 : sign(lot.x)),
             lot.y + (place.track == Track::horizontal ? 0 : sign(lot.y))};
  } else if (place.spot != city::helipad_spot) {
    const Lot out = outward(town, place.x, place.y);
    const double distance = place.spot == city::core_spot ? 12 : 3.5;
    point = {out.x * distance, out.y * distance};
  }
  return {0.5 + point.x / units, 0.5 + point.y / units};
}

void draw_block(Sheet& sheet, Point corner, const city::City& town, Place place) {
  BlockPicture(sheet, corner, town, place).draw();
}

}  // namespace tycho::map
