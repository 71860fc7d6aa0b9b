#include "conformance/modules/city/streets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace tycho::conformance::city_judges {
namespace {

using city_model::Place;

struct Address {
  Way way;
  int street, number;
};

Address address_of(const Place& building) {
  const city_model::Lot lot = lot_of(building);
  const int column = lot.x % city_model::block_lots, row = lot.y % city_model::block_lots;
  if (row == 12 || row == 13) return {horizontal, building.y, 100 * building.x + 2 * column + row - 11};
  return {vertical, building.x, 100 * building.y + 2 * row + column - 11};
}

bool same_but_for_capitals(const std::string& a, const std::string& b) {
  const auto small = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
  return std::ranges::equal(a, b, {}, small, small);
}

// Tries every building of the block that the number points to.
std::optional<Place> building_numbered(const city_model::Town& town, Way way, int street, const std::string& digits) {
  const auto number = static_cast<int>(std::clamp(std::strtol(digits.c_str(), nullptr, 10), 0L, 10'000L));
  if (std::to_string(number) != digits) return {};
  Place place = way == horizontal ? Place{number / 100, street} : Place{street, number / 100};
  for (; place.number < 100; ++place.number) {
    const Address address = address_of(place);
    if (address.way == way && address.number == number && town.has(place)) return place;
  }
  return {};
}

}  // namespace

std::optional<int> rank_of(Way way, const std::string& name) {
  const std::vector<std::string>& names = street_names(way);
  const auto found = std::ranges::lower_bound(names, name);
  if (found == names.end() || *found != name) return {};
  return static_cast<int>(found - names.begin());
}

Streets::Streets(Trial& trial, const city_model::Town& town) : trial_(trial), town_(town) {
  for (std::vector<Name>& names : names_) names.resize(town.size);
}

void Streets::learn(std::size_t step, Way way, int index, const std::string& name) {
  Name& known = names_[way][index];
  if (known.text == name && !name.empty()) return;
  const auto fail = [&](const char* rule, const std::string& why) {
    trial_.fail(step, rule, fmt::format("{} street {} is {}, {}", way_names[way], index, to_brief_json(name, 60), why));
  };
  if (!rank_of(way, name)) {
    fail("city.streets.names", fmt::format("which is not a word of the {} list and \"{}\"", way_names[way],
                                           way == horizontal ? " Street" : " Avenue"));
  }
  if (!known.text.empty())
    fail("city.seed.repeatable", fmt::format("but it was \"{}\" at step {}", known.text, known.step + 1));
  const auto twin = std::ranges::find(names_[way], name, &Name::text);
  if (twin != names_[way].end()) {
    fail("city.streets.names",
         fmt::format("and so is street {}, by step {}", twin - names_[way].begin(), twin->step + 1));
  }
  known = {name, step};
}

void Streets::recheck_refusals(std::size_t step) const {
  for (const std::size_t earlier : refused_) {
    const std::string& text = trial_.args(earlier).text(0);
    if (locations_of(text).may_refuse) continue;
    trial_.fail(
        step, "city.address.locate",
        fmt::format("by this, a building has the address {}, which step {} refused", to_json(text), earlier + 1));
  }
}

void Streets::read_list(std::size_t step) {
  for (const Way way : ways) {
    const std::vector<Value>& listed = trial_.result(step).list(way_names[way]);
    if (std::ssize(listed) != town_.size) {
      trial_.fail(step, "city.streets.names",
                  fmt::format(".{} want {} names, got {}", way_names[way], town_.size, listed.size()));
    }
    for (int index = 0; index < town_.size; ++index) learn(step, way, index, listed[index].as_text());
  }
  recheck_refusals(step);
}

void Streets::read_address(std::size_t step) {
  const Place building = city_model::place_of(trial_.args(step)[0]);
  if (!town_.has(building)) return trial_.want(step, any_refusal(), "city.refuse.position");
  const auto [way, street, number] = address_of(building);
  if (names_[way][street].text.empty()) {
    const std::string& text = trial_.result(step).as_text();
    learn(step, way, street, text.substr(text.find(' ') + 1));
    recheck_refusals(step);
  }
  trial_.want(step, fmt::format("{} {}", number, names_[way][street].text), "city.address.number");
}

Streets::Locations Streets::locations_of(const std::string& text) const {
  const std::size_t space = text.find(' ');
  const std::string digits = text.substr(0, space), street = text.substr(space + 1);
  for (const Way way : ways) {
    const auto is_street = [&](const std::string& name) { return same_but_for_capitals(name, street); };
    const auto name = std::ranges::find_if(street_names(way), is_street);
    if (name == street_names(way).end()) continue;
    // A name that no street is known to have may be that of any whose name is unknown. A full city has every name.
    const bool is_placed = std::ranges::count(names_[way], *name, &Name::text) > 0;
    Locations found{.may_refuse = !is_placed && town_.size < 100, .way = way, .street = *name};
    for (int index = 0; index < town_.size; ++index) {
      if (names_[way][index].text != (is_placed ? *name : "")) continue;
      const std::optional<Place> building = building_numbered(town_, way, index, digits);
      if (building) found.buildings.push_back(*building);
      found.may_refuse |= !building;
    }
    return found;
  }
  return {};
}

void Streets::read_location(std::size_t step) {
  const char* rule = "city.address.locate";
  const auto [buildings, may_refuse, way, street] = locations_of(trial_.args(step).text(0));
  const Value& answer = trial_.raw_result(step);
  if (may_refuse && is_refusal(answer)) return refused_.push_back(step);
  if (buildings.empty()) return trial_.want(step, any_refusal(), rule);
  if (buildings.size() == 1) trial_.want(step, value_of(buildings[0]), rule);
  if (is_refusal(answer)) trial_.fail(step, rule, "it is refused, but every full city has that address");
  const Place building = city_model::place_of(answer);
  if (std::ranges::count(buildings, building) == 0) {
    trial_.fail(
        step, rule,
        fmt::format("{} cannot have that address, as {} could", to_json(answer), to_json(value_of(buildings[0]))));
  }
  learn(step, way, address_of(building).street, street);
  recheck_refusals(step);
}

}  // namespace tycho::conformance::city_judges
