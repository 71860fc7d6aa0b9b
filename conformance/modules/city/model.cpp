#include "conformance/modules/city/model.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace tycho::conformance::city_model {
namespace {

constexpr std::array<Lot, 4> headings{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
constexpr std::array<const char*, 4> kind_words{"", "station", "helipad", "core"};
constexpr int far = 10'000;  // Well past any city, and near enough that no sum of the model's overflows.

int within_block(int lots) { return (lots % block_lots + block_lots) % block_lots; }
// The road runs between lots 12 and 13 of each block.
bool by_road(int lots) { return within_block(lots) == 12 || within_block(lots) == 13; }
bool is_lot(Lot lot) { return by_road(lot.x) || by_road(lot.y); }
bool is_corner(Lot lot) { return by_road(lot.x) && by_road(lot.y); }
bool is_stop(int lots) { return within_block(lots) % 13 % 6 == 0; }
int apart(Lot a, Lot b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }
Lot ahead(Lot lot, int heading) { return {lot.x + headings[heading].x, lot.y + headings[heading].y}; }
// Of two lots that touch.
bool road_between(Lot a, Lot b) { return a.x != b.x ? by_road(a.x) && by_road(b.x) : by_road(a.y) && by_road(b.y); }
bool same_block(const Place& a, const Place& b) { return a.x == b.x && a.y == b.y; }

Place building_on(Lot lot) {
  Place spot{lot.x / block_lots, lot.y / block_lots};
  while (lot_of(spot) != lot) ++spot.number;
  return spot;
}

// A corner building's own lot, in the quadrant of a building.
Lot corner_of(Place building) {
  building.number = building.number / 25 * 25 + 12;
  return lot_of(building);
}

// Takes a pair of stops on one kind of track for neighbours.
bool next_stops(Lot a, Lot b, char track) {
  return (track == 'h' ? a.y == b.y : a.x == b.x) && (apart(a, b) == 1 || apart(a, b) == 6);
}

bool is_entrance(const Place& spot, char track) {
  if (spot.kind != Place::building) return false;
  return track == 'h' ? spot.number == 31 || spot.number == 81 : spot.number == 18 || spot.number == 43;
}

// Drops what is locked, and speeds up the rest.
void apply_levels(std::vector<Hop>& hops, const Value& levels) {
  for (Hop& hop : hops) {
    const std::string_view by = hop.by;
    const int level = by == "walk" || by == "cross" ? 1 : levels.integer(by, 0);
    if (level < 0 || level > 3) throw BadValue(std::to_string(level) + " is not a level");
    hop.time = level == 0 ? 0 : hop.time - hop.time / 4 * (level - 1);
  }
  std::erase_if(hops, [](const Hop& hop) { return hop.time == 0; });
}

}  // namespace

int heading_of(const std::string& direction) {
  const auto* const found = std::ranges::find(directions, direction);
  if (found == directions.end()) throw BadValue(direction + " is not a direction");
  return static_cast<int>(found - directions.begin());
}

int top_level(const std::string& transport) {
  return transport == "taxi" || transport == "subway" || transport == "metro" || transport.starts_with("helipad") ? 3
                                                                                                                  : 1;
}

bool are_in_range(const Value& levels) {
  return std::ranges::all_of(lockable, [&](const char* transport) {
    return levels.number(transport, 0) >= 0 && levels.number(transport, 0) <= top_level(transport);
  });
}

const Value& all_unlocked() {
  static const Value all = [] {
    Value levels = object();
    for (const char* transport : lockable) levels.set(transport, 1);
    return levels;
  }();
  return all;
}

bool is_accepted(const Value& given) {
  const auto is_within = [&](const char* key, double least, double most) {
    return given.number(key, least) >= least && given.number(key, least) <= most;
  };
  return is_within("seed", 0, last_seed) && is_within("size", 2, 100) && is_within("purse", 0, 1'000'000) &&
         are_in_range(given["levels"]) && (!given.has("at") || Town(given).has(place_of(given["at"])));
}

const std::vector<Sale>& sales() {
  static const std::vector<Sale> all{
      {"taxi", 1, 1, 0},      {"subway", 1, 2, 1},    {"tube", 1, 1, 2},      {"hub", 1, 2, 3},
      {"helipad", 1, 3, 5},   {"helipad2", 1, 3, 12}, {"helipad3", 1, 4, 25}, {"train", 1, 2, 40},
      {"metro", 1, 4, 50},    {"vhst", 1, 5, 70},     {"core", 1, 6, 99},     {"taxi", 2, 2, 1},
      {"subway", 2, 2, 3},    {"helipad", 2, 2, 11},  {"helipad2", 2, 2, 25}, {"helipad3", 2, 2, 51},
      {"metro", 2, 2, 101},   {"taxi", 3, 3, 2},      {"subway", 3, 3, 5},    {"helipad", 3, 3, 17},
      {"helipad2", 3, 3, 38}, {"helipad3", 3, 3, 77}, {"metro", 3, 3, 152}};
  return all;
}

std::string rule_for(const std::string& transport) {
  static const std::map<std::string, std::string> rules{
      {"walk", "city.foot.rides"},        {"cross", "city.foot.rides"},      {"taxi", "city.taxi.quadrant"},
      {"subway", "city.subway.track"},    {"helipad", "city.helipad.tier1"}, {"helipad2", "city.helipad.tier2"},
      {"helipad3", "city.helipad.tier3"}, {"metro", "city.metro"},           {"train", "city.station.core"}};
  return rules.contains(transport) ? rules.at(transport) : "city.rides.all";
}

Place place_of(const Value& place) {
  const auto held = [&](int index) { return std::clamp(place.coordinate(index), -far, far); };
  Place spot{held(0), held(1)};
  for (const Place::Kind kind : {Place::station, Place::helipad, Place::core}) {
    if (place[2] == Value(kind_words[kind])) spot.kind = kind;
  }
  if (spot.kind == Place::building) spot.number = held(2);
  if (place.has(3)) spot.track = place.text(3) == "horizontal" ? 'h' : 'v';
  return spot;
}

Value value_of(const Place& spot) {
  Value place =
      list({spot.x, spot.y, spot.kind == Place::building ? Value(spot.number) : Value(kind_words[spot.kind])});
  if (spot.track != 0) place.push(spot.track == 'h' ? "horizontal" : "vertical");
  return place;
}

Lot lot_of(const Place& building) {
  const int quadrant = building.number / 25, offset = building.number % 25;
  const int column = std::min(offset, 12), row = std::min(24 - offset, 12);  // As in the north-west quadrant.
  return {building.x * block_lots + (quadrant % 2 == 0 ? column : 25 - column),
          building.y * block_lots + (quadrant < 2 ? row : 25 - row)};
}

Town::Town(const Value& given) : size(given.integer("size", 100)) {
  if (size < 2 || size > 100) throw BadValue(std::to_string(size) + " is not a city's size");
}

// Each street runs from the first crossroads to the last.
bool Town::has(Lot lot) const {
  const auto in_town = [&](int lots) { return lots >= 13 && lots < size * block_lots - 13; };
  return is_lot(lot) && (!by_road(lot.y) || in_town(lot.x)) && (!by_road(lot.x) || in_town(lot.y));
}

bool Town::has(const Place& spot) const {
  if (std::min(spot.x, spot.y) < 0 || std::max(spot.x, spot.y) >= size) return false;
  if (spot.kind == Place::station) return std::min(spot.x, spot.y) == 0 || std::max(spot.x, spot.y) == size - 1;
  if (spot.kind != Place::building) {
    return spot.track == 0 && (spot.kind == Place::helipad || (spot.x == size / 2 && spot.y == 0));
  }
  if (spot.number < 0 || spot.number > 99) return false;
  const Lot lot = lot_of(spot);
  if (spot.track == 'h' && !(by_road(lot.y) && is_stop(lot.x))) return false;
  if (spot.track == 'v' && !(by_road(lot.x) && is_stop(lot.y))) return false;
  return has(lot);
}

std::vector<Place> Town::places_in(int x, int y) const {
  std::vector<Place> spots{{x, y, Place::helipad}, {x, y, Place::core}};
  for (const char track : {'\0', 'h', 'v'}) {
    spots.push_back({x, y, Place::station, 0, track});
    for (int number = 0; number < 100; ++number) spots.push_back({x, y, Place::building, number, track});
  }
  std::erase_if(spots, [&](const Place& spot) { return !has(spot); });
  return spots;
}

std::optional<Walked> Town::walk(const Place& from, int heading, int amount) const {
  if (amount < -far || amount > far) throw BadValue(std::to_string(amount) + " is not an amount");
  if (amount < 0) return walk(from, (heading + 2) % 4, -amount);
  Lot at = lot_of(from);
  const auto is_pavement = [&](int way) { return is_lot(ahead(at, way)) && !road_between(at, ahead(at, way)); };
  if (!is_pavement(heading)) return {};
  for (; amount > 0; --amount) {
    if (!is_pavement(heading)) heading = is_pavement((heading + 1) % 4) ? (heading + 1) % 4 : (heading + 3) % 4;
    at = ahead(at, heading);
    if (!has(at)) return {};
  }
  return Walked{building_on(at), heading};
}

std::optional<Place> Town::cross(const Place& from, int heading) const {
  const Lot over = ahead(lot_of(from), heading);
  if (!road_between(lot_of(from), over) || !has(over)) return {};
  return building_on(over);
}

// Feet, taxis, the metro and the core line, which all run both ways. a's kind is not after b's.
void Town::join_on_ground(const Place& a, const Place& b, std::vector<Hop>& hops) const {
  if (b.kind == Place::building) {
    const int lots = apart(lot_of(a), lot_of(b));
    if (lots == 1 && road_between(lot_of(a), lot_of(b))) {
      hops.push_back({"cross", {}, 12, "city.foot.rides"});
    } else if (lots == 1) {
      hops.push_back({"walk", {}, 60, "city.foot.rides"});
    }
    if (corner_of(a) == corner_of(b)) hops.push_back({"taxi", {}, 40 + 8 * lots, "city.taxi.quadrant"});
  } else if (a.kind == Place::building && b.kind == Place::station && same_block(a, b)) {
    bool by_a_gap = false;
    for (int way = 0; way < 4; ++way) by_a_gap |= is_corner(ahead(lot_of(a), way)) && !has(ahead(lot_of(a), way));
    if (by_a_gap) hops.push_back({"cross", {}, 12, "city.station.foot"});
    hops.push_back({"taxi", {}, 40 + 8 * apart(lot_of(a), corner_of(a)), "city.taxi.station"});
  } else if (a.kind == Place::station && b.kind == Place::station) {
    hops.push_back({"metro", {}, 120 + 4 * apart({a.x, a.y}, {b.x, b.y}), "city.metro"});
  } else if (a.kind == Place::station && b.kind == Place::core && same_block(a, b)) {
    hops.push_back({"train", {}, 300, "city.station.core"});
  }
}

// From a to b, at least one of which is aboard.
void Town::join_by_subway(const Place& a, const Place& b, std::vector<Hop>& hops) const {
  const bool same_spot = same_block(a, b) && a.kind == b.kind && a.number == b.number;
  if (b.track == 0) {
    if (same_spot) hops.push_back({"subway", {}, 40, "city.subway.alight"});
  } else if (a.track == 0) {
    const bool at_entrance = same_block(a, b) && is_entrance(a, b.track) && is_entrance(b, b.track);
    if (at_entrance || (same_spot && a.kind == Place::station)) hops.push_back({"subway", {}, 60, "city.subway.board"});
  } else if (a.track != b.track) {
    const bool joined = same_block(a, b) && std::min(a.number, b.number) == 56 && std::max(a.number, b.number) == 68;
    if (joined) hops.push_back({"subway", {}, 20, "city.subway.interchange"});
  } else if (a.kind == Place::building && b.kind == Place::building) {
    if (next_stops(lot_of(a), lot_of(b), a.track)) hops.push_back({"subway", {}, 12, "city.subway.track"});
  } else if (same_block(a, b)) {
    const Lot stop = lot_of(a.kind == Place::building ? a : b);
    for (const int corner : {12, 37, 62, 87}) {
      const Lot gap = lot_of({a.x, a.y, Place::building, corner});
      if (!has(gap) && next_stops(stop, gap, a.track)) hops.push_back({"subway", {}, 12, "city.subway.edge"});
    }
  }
}

// b is a helipad.
void Town::join_by_air(const Place& a, const Place& b, std::vector<Hop>& hops) const {
  const auto on_grid = [](const Place& pad, int every) {
    return pad.x % every == every / 2 && pad.y % every == every / 2;
  };
  const int dx = std::abs(a.x - b.x), dy = std::abs(a.y - b.y);
  if (a.kind == Place::helipad) {
    if (std::max(dx, dy) <= 2) hops.push_back({"helipad", {}, 100, "city.helipad.tier1"});
    if (on_grid(a, 5) && on_grid(b, 5) && std::max(dx, dy) <= 10) {
      hops.push_back({"helipad2", {}, 160, "city.helipad.tier2"});
    }
    if (on_grid(a, 25) && on_grid(b, 25) && dx + dy == 25) hops.push_back({"helipad3", {}, 200, "city.helipad.tier3"});
    return;
  }
  if (same_block(a, b) && (a.kind == Place::station || is_corner(lot_of(a)))) {
    hops.push_back({"helipad", {}, 80, "city.helipad.elevator"});
  }
  const auto is_nearest = [&](int centre, int block) {
    return std::abs(centre - block) <= 12 || (block > centre && centre + 25 >= size);
  };
  if (a.kind == Place::station && on_grid(b, 25) && is_nearest(b.x, a.x) && is_nearest(b.y, a.y)) {
    hops.push_back({"helipad3", {}, 240, "city.helipad.rim"});
  }
}

void Town::join(const Place& from, const Place& to, std::vector<Hop>& hops) const {
  if (from == to) return;
  const std::size_t known = hops.size();
  const Place& a = from.kind <= to.kind ? from : to;
  const Place& b = from.kind <= to.kind ? to : from;
  if (from.track != 0 || to.track != 0) {
    join_by_subway(from, to, hops);
  } else if (b.kind == Place::helipad) {
    join_by_air(a, b, hops);
  } else {
    join_on_ground(a, b, hops);
  }
  for (std::size_t index = known; index < hops.size(); ++index) hops[index].to = to;
}

std::vector<Hop> Town::hops_between(const Place& from, const Place& to, const Value& levels) const {
  std::vector<Hop> hops;
  if (has(from) && has(to)) join(from, to, hops);
  apply_levels(hops, levels);
  return hops;
}

// Beyond its own block, a ride leads only from a far end to the next one, or among stations and helipads.
// Only a station or a centre has a ride of more than two blocks.
std::vector<Hop> Town::hops_from(const Place& from, const std::vector<Place>& own_block, const Value& levels) const {
  std::vector<Hop> hops;
  for (const Place& to : own_block) join(from, to, hops);
  const auto join_elsewhere = [&](const Place& to) {
    if (!same_block(from, to) && has(to)) join(from, to, hops);
  };
  if (from.kind == Place::building) {
    for (const Lot way : headings) {
      for (const int end : {0, 24, 25, 49, 50, 74, 75, 99}) {
        join_elsewhere({from.x + way.x, from.y + way.y, Place::building, end, from.track});
      }
    }
  } else if (from.track == 0) {
    const auto is_centre = [](int x, int y) { return x % 5 == 2 && y % 5 == 2; };
    const int reach = from.kind == Place::station || is_centre(from.x, from.y) ? size : 2;
    for (int y = std::max(from.y - reach, 0); y <= std::min(from.y + reach, size - 1); ++y) {
      for (int x = std::max(from.x - reach, 0); x <= std::min(from.x + reach, size - 1); ++x) {
        if (std::min(x, y) == 0 || std::max(x, y) == size - 1) join_elsewhere({x, y, Place::station});
        const bool is_near = std::max(std::abs(x - from.x), std::abs(y - from.y)) <= 2;
        if (is_near || is_centre(x, y)) join_elsewhere({x, y, Place::helipad});
      }
    }
  }
  apply_levels(hops, levels);
  return hops;
}

std::vector<Hop> Town::hops_from(const Place& from, const Value& levels) const {
  return hops_from(from, places_in(from.x, from.y), levels);
}

// One arrives on the side that faces where one came from.
Departure Town::departure(const std::string& link) const {
  if (link == "core") return {"core", {size / 2, 0, Place::core}, 3600};
  const auto facing = [&](int heading) { return heading > 0 ? 0 : heading < 0 ? size - 1 : size / 2; };
  const bool by_vhst = link.size() == 2;
  const Lot way = by_vhst ? Lot{link[1] == 'E' ? 1 : -1, link[0] == 'S' ? 1 : -1} : headings[heading_of(link)];
  return {by_vhst ? "vhst" : "train", {facing(way.x), facing(way.y), Place::station}, by_vhst ? 1800 : 1200};
}

bool Town::leaves_from(const std::string& link, const Place& place) const {
  if (link == "core") return place.kind == Place::core;
  if (place.kind != Place::station || place.track != 0) return false;
  const bool is_vhst_station = place.x % (size - 1) == 0 && place.y % (size - 1) == 0;
  if (link.size() == 2) return is_vhst_station;
  const int heading = heading_of(link);
  if (size == 2) return place == departure(directions[(heading + 2) % 4]).arrival;
  const Lot next = ahead({place.x, place.y}, heading);
  return !is_vhst_station && !has({next.x, next.y, Place::helipad});
}

}  // namespace tycho::conformance::city_model
