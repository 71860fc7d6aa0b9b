#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Blocks, faces and getting about on foot (spec/city.md). x runs east and y south.
namespace tycho::city {

inline constexpr int min_size = 2;
inline constexpr int full_size = 100;
inline constexpr int block_buildings = 100;
inline constexpr int quadrant_buildings = 25;
inline constexpr int corner_offset = 12;  // Also the length of a face.
inline constexpr int max_move = 6;

// All there is to a city: the rest is computed.
class City {
 public:
  // `size` is blocks a side. Outside 2 to 100 it is refused.
  explicit City(std::uint32_t seed, int size = full_size);
  std::uint32_t seed() const { return seed_; }
  int size() const { return size_; }

 private:
  std::uint32_t seed_;
  int size_;
};

enum class Direction : std::uint8_t { north, east, south, west };
Direction opposite(Direction direction);
std::string_view name(Direction direction);
// Refuses any word but "north", "east", "south" and "west".
Direction direction_named(std::string_view word);

struct Position {
  int x = 0, y = 0;  // The block.
  int building = 0;
  auto operator<=>(const Position&) const = default;
};
// "[3, 4, 57]"
std::string to_string(Position position);

// 0 NW, 1 NE, 2 SW, 3 SE: one less than the number in a face's name.
constexpr int quadrant_of(int building) { return building / quadrant_buildings; }
// 0 to 11 on the horizontal face, 12 on the corner, 13 to 24 on the vertical face.
constexpr int offset_of(int building) { return building % quadrant_buildings; }
constexpr int building_at(int quadrant, int offset) { return quadrant * quadrant_buildings + offset; }
constexpr bool is_west(int quadrant) { return quadrant % 2 == 0; }
constexpr bool is_north(int quadrant) { return quadrant < 2; }

// "H1" to "C4". A building outside 0 to 99 is refused.
std::string face(int building);

bool has_block(const City& city, int x, int y);
bool exists(const City& city, Position position);
// Refuses, with the reason, a position that does not exist.
void require(const City& city, Position position);

// The next building along the pavement: `sense` is −1 towards offset 0 and +1 towards offset 24. It may not exist.
Position step(Position from, int sense);
// The building over the horizontal road, and over the vertical one. It may not exist.
Position over_horizontal_road(Position from);
Position over_vertical_road(Position from);

// Empty where it cannot be done. Refuses a start that does not exist, and an amount past ±6.
std::optional<Position> move(const City& city, Position from, Direction direction, int amount);
// Empty where it cannot be done. Refuses a start that does not exist, and a corner without a direction.
std::optional<Position> cross(const City& city, Position from, std::optional<Direction> direction = {});

}  // namespace tycho::city
