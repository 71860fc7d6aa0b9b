#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tycho/floor/floor.hpp"

// What all the floors of a building have in common.
namespace tycho::floor {

// The first key of each random stream. Districts and cities take those below 11.
enum Stream : std::int32_t { favours_stream = 11, plan_stream = 12, tube_stream = 13 };

// The ways to attach a hallway, in the order of their weights.
inline constexpr std::array ways{Label::lengthening,         Label::split,
                                 Label::intersection,        Label::branch,
                                 Label::split_branch,        Label::intersection_branch,
                                 Label::complex_intersection};

// What becomes of an end that is still free once every hallway is attached.
enum class Fate : std::uint8_t { dead_end, loop, lengthening, split, junction };
inline constexpr std::array fates{Fate::dead_end, Fate::loop, Fate::lengthening, Fate::split, Fate::junction};
// In camel case, as on the wire.
std::string_view name(Fate fate);

struct Favours {
  int unattached = 0;  // The chance in 100 that a hallway seeks one that has no junction yet.
  std::array<int, ways.size()> way_weights{};
  std::array<int, fates.size()> fate_weights{};
  int hub_chance = 0;  // In 100, for a junction with no staircase or elevator.

  bool operator==(const Favours&) const = default;
};

Favours seeded_favours(std::uint32_t seed);

struct Building {
  std::uint32_t seed = 0;
  int staircases = 1, elevators = 1;  // Promised to each floor: 0 to 100 of each.
  std::optional<int> hallways;        // Else each floor has from 15 to 35.
  Favours favours = seeded_favours(seed);
};

inline constexpr int max_promised = 100, max_storey = 999;

// Refuses a number outside its range.
void require(const Building& building);

}  // namespace tycho::floor
