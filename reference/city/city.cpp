#include "tycho/city/city.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "tycho/common/refusal.hpp"

namespace tycho::city {
namespace {

constexpr std::array<std::string_view, 4> direction_names{"north", "east", "south", "west"};

// The directions from a quadrant's corner out along its two faces.
Direction out_along_horizontal(int quadrant) { return is_west(quadrant) ? Direction::west : Direction::east; }
Direction out_along_vertical(int quadrant) { return is_north(quadrant) ? Direction::north : Direction::south; }

// [city.move.across] [city.move.from-corner] In which sense the offsets run under a heading; empty off the pavement.
std::optional<int> sense_of(int building, Direction heading) {
  const int quadrant = quadrant_of(building), offset = offset_of(building);
  if (offset <= corner_offset && heading == out_along_horizontal(quadrant)) return -1;
  if (offset >= corner_offset && heading == out_along_vertical(quadrant)) return 1;
  if (offset < corner_offset && heading == opposite(out_along_horizontal(quadrant))) return 1;
  if (offset > corner_offset && heading == opposite(out_along_vertical(quadrant))) return -1;
  return {};
}

}  // namespace

// [city.size]
City::City(std::uint32_t seed, int size) : seed_(seed), size_(size) {
  if (size < min_size || size > full_size) {
    throw Refusal("a city is 2 to 100 blocks a side, not " + std::to_string(size));
  }
}

Direction opposite(Direction direction) { return static_cast<Direction>((static_cast<int>(direction) + 2) % 4); }

std::string_view name(Direction direction) { return direction_names[static_cast<std::size_t>(direction)]; }

Direction direction_named(std::string_view word) {
  const auto found = std::ranges::find(direction_names, word);
  if (found != direction_names.end()) return static_cast<Direction>(found - direction_names.begin());
  throw Refusal("a direction is north, east, south or west, not \"" + std::string(word) + "\"");
}

std::string to_string(Position position) {
  return "[" + std::to_string(position.x) + ", " + std::to_string(position.y) + ", " +
         std::to_string(position.building) + "]";
}

// [city.face]
std::string face(int building) {
  if (building < 0 || building >= block_buildings) {
    throw Refusal("a block has buildings 0 to 99, not " + std::to_string(building));
  }
  const int offset = offset_of(building);
  const char kind = offset < corner_offset ? 'H' : offset == corner_offset ? 'C' : 'V';
  return kind + std::to_string(quadrant_of(building) + 1);
}

bool has_block(const City& city, int x, int y) { return x >= 0 && y >= 0 && x < city.size() && y < city.size(); }

// [city.exists.inside] [city.exists.edge] [city.exists.corner] An arm is there if it leads to another block, and a
// corner building belongs to both of its arms.
bool exists(const City& city, Position position) {
  const auto [x, y, building] = position;
  if (!has_block(city, x, y) || building < 0 || building >= block_buildings) return false;
  const int quadrant = quadrant_of(building), offset = offset_of(building), last = city.size() - 1;
  if (offset <= corner_offset && x == (is_west(quadrant) ? 0 : last)) return false;
  return offset < corner_offset || y != (is_north(quadrant) ? 0 : last);
}

// [city.refuse.position]
void require(const City& city, Position position) {
  if (exists(city, position)) return;
  const std::string why = has_block(city, position.x, position.y)
                              ? "a block on that edge of the city lacks " + face(position.building)
                              : "the city's blocks run from 0 to " + std::to_string(city.size() - 1);
  throw Refusal("there is no building at " + to_string(position) + ": " + why);
}

Position over_horizontal_road(Position from) {
  from.building += (is_north(quadrant_of(from.building)) ? 2 : -2) * quadrant_buildings;
  return from;
}

Position over_vertical_road(Position from) {
  from.building += is_west(quadrant_of(from.building)) ? quadrant_buildings : -quadrant_buildings;
  return from;
}

// [city.move.next-block] [city.move.round-corner] A far end meets its mirror image in the next block.
Position step(Position from, int sense) {
  const int quadrant = quadrant_of(from.building), offset = offset_of(from.building) + sense;
  if (offset < 0) return over_vertical_road({from.x + (is_west(quadrant) ? -1 : 1), from.y, from.building});
  if (offset >= quadrant_buildings) {
    return over_horizontal_road({from.x, from.y + (is_north(quadrant) ? -1 : 1), from.building});
  }
  return {from.x, from.y, from.building + sense};
}

// [city.move.along] [city.move.undo]
std::optional<Position> move(const City& city, Position from, Direction direction, int amount) {
  require(city, from);
  // [city.move.limit]
  if (amount < -max_move || amount > max_move) {
    throw Refusal("a move is from -6 to 6 buildings, not " + std::to_string(amount));
  }
  // [city.move.negative]
  std::optional<int> sense = sense_of(from.building, amount < 0 ? opposite(direction) : direction);
  if (!sense) return {};
  Position at = from;
  for (int left = std::abs(amount); left > 0; --left) {
    const Position next = step(at, *sense);
    if (!exists(city, next)) return {};  // [city.move.missing]
    if (next.x != at.x || next.y != at.y) sense = -*sense;
    at = next;
  }
  return at;
}

// [city.cross.face] [city.cross.corner] [city.cross.direction]
std::optional<Position> cross(const City& city, Position from, std::optional<Direction> direction) {
  require(city, from);
  const int quadrant = quadrant_of(from.building), offset = offset_of(from.building);
  if (offset == corner_offset && !direction) {
    throw Refusal("crossing from the corner " + face(from.building) + " needs a direction");
  }
  const auto leads = [&](Direction outward) { return !direction || *direction == opposite(outward); };
  std::optional<Position> to;
  if (offset <= corner_offset && leads(out_along_vertical(quadrant))) to = over_horizontal_road(from);
  if (offset >= corner_offset && leads(out_along_horizontal(quadrant))) to = over_vertical_road(from);
  if (to && !exists(city, *to)) return {};  // [city.cross.missing]
  return to;
}

}  // namespace tycho::city
