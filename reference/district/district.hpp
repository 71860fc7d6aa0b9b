#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

// A planet's districts and the links between them (spec/district.md).
// Every function refuses a district that is not on the map. A link that does not exist is empty.
namespace tycho::district {

// Whole degrees: latitude −90 (south) to 90, longitude −180 (west) to 179.
struct District {
  int latitude = 0, longitude = 0;
  auto operator<=>(const District&) const = default;
};

enum class Heading : std::uint8_t { north, east, south, west };
enum class Diagonal : std::uint8_t { north_east, north_west, south_east, south_west };

inline constexpr std::array headings{Heading::north, Heading::east, Heading::south, Heading::west};
inline constexpr std::array diagonals{Diagonal::north_east, Diagonal::north_west, Diagonal::south_east,
                                      Diagonal::south_west};

// "north" to "west".
std::string_view name(Heading heading);
// "NE" to "SW".
std::string_view name(Diagonal diagonal);

void require(District district);
// 0 to 359, eastwards round the ring.
int index(District district);
// 0 to 4.
int charm(District district);
// North-east or north-west: the district's VHST line runs that way and the opposite way.
Diagonal vhst_direction(District district);

std::optional<District> train(District from, Heading heading);
std::optional<District> vhst(District from, Diagonal diagonal);
std::optional<District> core(std::uint32_t planet_seed, District from);

}  // namespace tycho::district
