#include "tycho/city/address.hpp"

#include <algorithm>
#include <charconv>

#include "tycho/city/seeded.hpp"
#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

constexpr int numbers_per_block = 100;

std::vector<std::string> shuffled_names(const std::array<std::string_view, full_size>& names, const char* suffix,
                                        Random& random, int count) {
  std::vector<std::string> shuffled;
  for (const std::string_view word : names) shuffled.push_back(std::string(word) + suffix);
  random.shuffle(shuffled);
  shuffled.resize(count);
  return shuffled;
}

bool is_on_horizontal_street(int building) { return offset_of(building) <= corner_offset; }

// [city.address.number] Numbers rise eastwards and southwards, and are odd on the north and west sides.
int house_number(Position position) {
  const int quadrant = quadrant_of(position.building), offset = offset_of(position.building);
  if (is_on_horizontal_street(position.building)) {
    const int lot = is_west(quadrant) ? offset : 25 - offset;
    return numbers_per_block * position.x + 2 * lot + (is_north(quadrant) ? 1 : 2);
  }
  const int lot = is_north(quadrant) ? 24 - offset : offset + 1;
  return numbers_per_block * position.y + 2 * lot + (is_west(quadrant) ? 1 : 2);
}

// Only A to Z, whatever the locale.
std::string in_small_letters(std::string_view text) {
  std::string small(text);
  for (char& letter : small) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return small;
}

std::optional<int> street_index(const std::vector<std::string>& names, std::string_view street) {
  const auto found = std::ranges::find(names, in_small_letters(street), in_small_letters);
  if (found == names.end()) return {};
  return static_cast<int>(found - names.begin());
}

}  // namespace

// [city.streets.names] [city.streets.spread] [city.streets.draws]
Streets streets(const City& city) {
  Random random(city.seed(), {street_stream});
  Streets named;
  named.horizontal = shuffled_names(horizontal_names, " Street", random, city.size());
  named.vertical = shuffled_names(vertical_names, " Avenue", random, city.size());
  return named;
}

std::string address(const City& city, Position position) {
  require(city, position);
  const Streets named = streets(city);
  return std::to_string(house_number(position)) + " " +
         (is_on_horizontal_street(position.building) ? named.horizontal[position.y] : named.vertical[position.x]);
}

// [city.address.locate]
Position locate(const City& city, std::string_view text) {
  const std::size_t space = text.find(' ');
  const std::string_view digits = text.substr(0, space);
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (space == std::string_view::npos || std::to_string(number) != digits) {
    throw Refusal("an address is a number, a space and a street, not \"" + std::string(text) + "\"");
  }

  const std::string street(text.substr(space + 1));
  const Streets named = streets(city);
  const std::optional<int> y = street_index(named.horizontal, street), x = street_index(named.vertical, street);
  if (!x && !y) throw Refusal("this city has no \"" + street + "\"");

  const int block = number / numbers_per_block;
  for (int building = 0; building < block_buildings; ++building) {
    const Position position{x.value_or(block), y.value_or(block), building};
    if (is_on_horizontal_street(building) != y.has_value()) continue;
    if (exists(city, position) && house_number(position) == number) return position;
  }
  throw Refusal(street + " has no number " + std::to_string(number));
}

}  // namespace tycho::city
