#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The transports, and the transport level bought for each (spec/city-wildcards.md).
namespace tycho::city {

// `helipad` is the elevators and tier 1. `tube` and `hub` run on a building's floors.
enum class Transport : std::uint8_t {
  walk,
  cross,
  taxi,
  subway,
  tube,
  hub,
  helipad,
  helipad2,
  helipad3,
  train,
  metro,
  vhst,
  core
};

// All but walking and crossing, in the order in which they are meant to be unlocked.
inline constexpr std::array lockable_transports{
    Transport::taxi,     Transport::subway, Transport::tube,  Transport::hub,  Transport::helipad, Transport::helipad2,
    Transport::helipad3, Transport::train,  Transport::metro, Transport::vhst, Transport::core};

// The enumerator's own name.
std::string_view name(Transport transport);
// Refuses any other word.
Transport transport_named(std::string_view word);
// 3 for a transport with speed upgrades, else 1.
int top_level(Transport transport);

// A level for each transport: 0 is locked, 1 unlocked, 2 and 3 faster. Walking and crossing are always at 1.
class Levels {
 public:
  // Every transport at that level, or at its top level if that is lower.
  static Levels all(int level);

  int operator[](Transport transport) const { return levels_[static_cast<std::size_t>(transport)]; }
  bool is_unlocked(Transport transport) const { return (*this)[transport] > 0; }
  // Refuses a transport that is locked.
  void require(Transport transport) const;
  // Refuses a level that the transport does not have, and walking and crossing.
  Levels& set(Transport transport, int level);
  // What a ride of `base` seconds at level 1 takes at the transport's level. [city.level.speed]
  int time(Transport transport, int base) const { return base * (5 - (*this)[transport]) / 4; }

  bool operator==(const Levels&) const = default;

 private:
  std::array<int, lockable_transports.size() + 2> levels_{1, 1};  // [city.level.locked]
};

}  // namespace tycho::city
