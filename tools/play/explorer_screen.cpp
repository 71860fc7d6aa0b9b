#include <fmt/format.h>

#include <algorithm>

#include "tools/map/city_lots.hpp"
#include "tools/map/city_words.hpp"
#include "tools/play/explorer.hpp"
#include "tycho/city/address.hpp"

namespace tycho::play {
namespace {

using city::Place;
using city::Track;
using map::arm_lots;
using map::Lot;

constexpr int least_width = 80, least_height = 20;
constexpr int map_top = 2, rows_below_map = 3, panel_left = 57, most_hidden_marks = 8;
constexpr Style you{.colour = Colour::yellow, .bold = true, .inverse = true}, faint{.dim = true};

struct Glyph {
  const char* text;
  Style style;
};

// The mark of the goal, a Wildcard or an office.
std::optional<Glyph> errand_at(const Outing& outing, city::Position position) {
  const city::Traveller& traveller = outing.traveller;
  if (outing.goal == Place(position)) return Glyph{"!", {Colour::red, true}};
  if (traveller.has_wildcard(position)) return Glyph{"*", {Colour::yellow, true}};
  for (const city::Office& office : traveller.sites().offices) {
    if (office.at == position) return Glyph{"$", {Colour::green, traveller.levels()[office.transport] < office.level}};
  }
  return {};
}

Glyph glyph_of(const Outing& outing, city::Position position) {
  if (const std::optional<Glyph> mark = errand_at(outing, position)) return *mark;
  const int number = position.building;
  if (city::offset_of(number) == city::corner_offset) return {"H", {Colour::magenta}};
  if (std::ranges::count(city::horizontal_entrances, number) + std::ranges::count(city::vertical_entrances, number) >
      0) {
    return {"S", {Colour::cyan, true}};
  }
  if (number == city::horizontal_interchange || number == city::vertical_interchange) {
    const auto is_there = [&](int end) {
      return exists(outing.traveller.city(), city::Position{position.x, position.y, end});
    };
    if (is_there(city::horizontal_interchange) && is_there(city::vertical_interchange)) return {"x", {Colour::cyan}};
  }
  const bool stop = city::is_subway_stop(number, Track::horizontal) || city::is_subway_stop(number, Track::vertical);
  return stop ? Glyph{"o", {Colour::cyan}} : Glyph{"#", {}};
}

// A lot is two columns and a row. A short terminal shows the rows round the traveller.
class BlockScreen {
 public:
  BlockScreen(Terminal& terminal, const Outing& outing)
      : terminal_(terminal),
        outing_(outing),
        town_(outing.traveller.city()),
        here_(outing.traveller.place()),
        out_(map::outward(town_, here_.x, here_.y)),
        rows_(std::min(terminal.height() - map_top - rows_below_map, 2 * arm_lots + 1)),
        first_row_(std::clamp(lot_of(here_).y - rows_ / 2, -arm_lots, arm_lots + 1 - rows_)) {}

  void draw() {
    draw_streets();
    for (int number = 0; number < city::block_buildings; ++number) {
      const city::Position position{here_.x, here_.y, number};
      if (!exists(town_, position)) continue;
      const Glyph glyph = glyph_of(outing_, position);
      put(map::lot_of(number), glyph.text, glyph.style);
    }
    const city::Station station = city::station_in(town_, here_.x, here_.y);
    if (station != city::Station::none) label(city::station_spot, station == city::Station::vhst ? "VHST" : "Train");
    if (exists(town_, Place(here_.x, here_.y, city::core_spot))) label(city::core_spot, "Core");
    put(lot_of(here_), "@", you);
    draw_hidden_marks(-1, first_row_);
    draw_hidden_marks(1, first_row_ + rows_ - 1);
  }

 private:
  Lot lot_of(Place place) const {
    if (place.spot == city::helipad_spot) return {};
    if (place.spot >= city::station_spot) {
      const int distance = place.spot == city::core_spot ? 6 : 3;
      return {out_.x * distance, out_.y * distance};
    }
    const Lot lot = map::lot_of(place.spot);
    return {place.track == Track::vertical ? 0 : lot.x, place.track == Track::horizontal ? 0 : lot.y};
  }

  void put(Lot lot, const std::string& text, Style style, int shift = 0) {
    const int row = lot.y - first_row_;
    if (row >= 0 && row < rows_) terminal_.text(2 * (lot.x + arm_lots) + 1 + shift, map_top + row, text, style);
  }

  // The name stands on the outer side, clear of the traveller's mark.
  void label(int spot, const std::string& name) {
    const Lot lot = lot_of({here_.x, here_.y, spot});
    put(lot, "[ ]", {Colour::blue, true}, -1);
    put(lot, name, {Colour::blue, true}, out_.x < 0 ? -2 - static_cast<int>(name.size()) : 3);
  }

  // Tells of the Wildcards, offices and goal beyond the first or the last row, on the side that has no street name.
  void draw_hidden_marks(int towards, int row) {
    std::vector<Glyph> marks;
    for (int number = 0; number < city::block_buildings; ++number) {
      const city::Position position{here_.x, here_.y, number};
      if ((map::lot_of(number).y - row) * towards <= 0) continue;
      const std::optional<Glyph> mark = errand_at(outing_, position);
      if (mark && std::ssize(marks) < most_hidden_marks) marks.push_back(*mark);
    }
    if (marks.empty()) return;
    const int side = out_.x > 0 ? 1 : -1;
    int along = 3 * side;
    put({along, row}, towards < 0 ? "↑" : "↓", faint);
    for (const Glyph& mark : marks) put({along += side, row}, mark.text, mark.style);
  }

  void draw_streets() {
    for (int along = -arm_lots; along <= arm_lots; ++along) {
      if (along * out_.x <= 0) put({along, 0}, "·", faint);
      if (along * out_.y <= 0) put({0, along}, "·", faint);
    }
    const city::Streets named = city::streets(town_);
    const std::string &street = named.horizontal[here_.y], &avenue = named.vertical[here_.x];
    const int side = out_.x > 0 ? -1 : 1;
    const auto name = [&](int row, const std::string& text) {
      put({0, row}, text, {.bold = true},
          side > 0 ? 5 : -4 - static_cast<int>(text.size() - 2));  // An arrow is 3 bytes.
    };
    name(out_.y < 0 ? 2 : -2, "↔ " + street);
    const int last_row = first_row_ + rows_ - 1;
    name(out_.y < 0 || (out_.y == 0 && first_row_ > -4) ? last_row : first_row_, "↕ " + avenue);
  }

  Terminal& terminal_;
  const Outing& outing_;
  const city::City& town_;
  const Place here_;
  const Lot out_;
  const int rows_, first_row_;
};

void draw_panel(Terminal& terminal, const Outing& outing) {
  const city::Traveller& traveller = outing.traveller;
  int row = map_top;
  terminal.text(panel_left, row++, "Time " + map::duration_text(traveller.clock() + outing.seconds_indoors));
  terminal.text(panel_left, row++, fmt::format("Wildcards {}", traveller.purse()), {Colour::yellow, true});
  ++row;
  for (const city::Transport transport : city::lockable_transports) {
    const int level = traveller.levels()[transport];
    const std::string state = level == 0 ? "locked" : fmt::format("level {}", level);
    terminal.text(panel_left, row++, fmt::format("{:<9}{}", name(transport), state), {.dim = level == 0});
  }
  if (outing.goal) {
    terminal.text(panel_left, row, fmt::format("Goal in block {}, {}", outing.goal->x, outing.goal->y), {Colour::red});
  }
}

// What can be done on the spot.
std::string offer_here(const city::Traveller& traveller) {
  const Place here = traveller.place();
  if (here.is_building() && traveller.has_wildcard(here.position())) return "A Wildcard lies here: Space takes it.";
  if (here.track != Track::none) return "Arrows ride a stop. R gets off.";
  if (here.spot == city::helipad_spot) return "R flies or goes down. E enters a top floor.";
  if (!here.is_building()) return "D leaves for another district. R lists the rides.";
  const std::optional<city::Office> office = traveller.office_here();
  if (!office || traveller.levels()[office->transport] >= office->level) return "";
  return fmt::format("This office sells {} level {} for {}: Space buys it.", name(office->transport), office->level,
                     office->price);
}

}  // namespace

void draw_outing(Terminal& terminal, const Outing& outing) {
  terminal.clear();
  if (terminal.width() < least_width || terminal.height() < least_height) {
    terminal.text(0, 0, fmt::format("Needs {} by {}", least_width, least_height));
    terminal.text(0, 1, "Q and Y quit");
    return;
  }
  const city::Traveller& traveller = outing.traveller;
  const Place here = traveller.place();
  terminal.text(0, 0, "At " + describe(traveller.city(), here), {.bold = true});
  const std::string building =
      here.spot < city::block_buildings ? fmt::format(", building {} on {}", here.spot, city::face(here.spot)) : "";
  terminal.text(0, 1, fmt::format("Block {}, {}{}; {}", here.x, here.y, building, describe(outing.district)), faint);
  BlockScreen(terminal, outing).draw();
  draw_panel(terminal, outing);

  int row = terminal.height() - rows_below_map;
  const std::string news = outing.news + (outing.news.empty() ? "" : " ") + offer_here(traveller);
  for (const std::string& line : wrap(news, terminal.width())) terminal.text(0, row++, line);
  if (row >= terminal.height()) return;  // A long reason matters more than the keys.
  terminal.text(0, terminal.height() - 1,
                "Arrows walk  R ride  P plan  W Wildcards  D districts  E enter  ? help  Q quit", faint);
}

}  // namespace tycho::play
