#include "tycho/district/district.hpp"

#include <cstdlib>
#include <string>

#include "tycho/common/random.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::district {
namespace {

constexpr int pole = 90, half_ring = 180, ring = 360;
constexpr int charm_count = 5;
constexpr int vhst_rise = 30;
constexpr int core_stream = 10, core_odds = 5;

// [district.map.wrap] For a longitude that is less than a ring off the map.
int wrapped(int longitude) { return (longitude + half_ring + ring) % ring - half_ring; }

// [district.train.poles] [district.vhst.dropped]
std::optional<District> shifted(District from, int north, int east) {
  if (std::abs(from.latitude + north) > pole) return {};
  return District{from.latitude + north, wrapped(from.longitude + east)};
}

// [district.core.both-ways] The one number that both ends of a link share, besides |latitude|.
int core_key(District end) {
  if (end.latitude == 0) return std::abs(end.longitude);
  return end.latitude > 0 ? wrapped(-end.longitude) : end.longitude;
}

}  // namespace

std::string_view name(Heading heading) {
  constexpr std::array names{"north", "east", "south", "west"};
  return names[static_cast<std::size_t>(heading)];
}

std::string_view name(Diagonal diagonal) {
  constexpr std::array names{"NE", "NW", "SE", "SW"};
  return names[static_cast<std::size_t>(diagonal)];
}

// [district.map.range]
void require(District district) {
  if (district.latitude < -pole || district.latitude > pole) {
    throw Refusal("there is no district at latitude " + std::to_string(district.latitude) + ": it runs from -90 to 90");
  }
  if (district.longitude < -half_ring || district.longitude >= half_ring) {
    throw Refusal("there is no district at longitude " + std::to_string(district.longitude) +
                  ": it runs from -180 to 179");
  }
}

int index(District district) {
  require(district);
  return district.longitude + half_ring;
}

// [district.charm.index]
int charm(District district) { return index(district) % charm_count; }

// [district.vhst.direction] A link's shift is odd, so the band must flip the parity back for the link to return.
Diagonal vhst_direction(District district) {
  const int along = index(district);
  const int band = (district.latitude + pole) / vhst_rise;
  return (along + band) % 2 == 0 ? Diagonal::north_east : Diagonal::north_west;
}

// [district.train.adjacent]
std::optional<District> train(District from, Heading heading) {
  require(from);
  if (heading == Heading::north) return shifted(from, 1, 0);
  if (heading == Heading::south) return shifted(from, -1, 0);
  return shifted(from, 0, heading == Heading::east ? 1 : -1);
}

// [district.vhst.links] [district.vhst.back] A shift of one round of charms keeps the charm.
std::optional<District> vhst(District from, Diagonal diagonal) {
  const bool north = diagonal == Diagonal::north_east || diagonal == Diagonal::north_west;
  const bool east = diagonal == Diagonal::north_east || diagonal == Diagonal::south_east;
  const Diagonal line = north == east ? Diagonal::north_east : Diagonal::north_west;
  if (line != vhst_direction(from)) return {};
  return shifted(from, north ? vhst_rise : -vhst_rise, east ? charm_count : -charm_count);
}

std::optional<District> core(std::uint32_t planet_seed, District from) {
  require(from);
  const District opposite{-from.latitude, wrapped(-from.longitude)};  // [district.core.opposite]
  if (opposite == from) return {};                                    // [district.core.self]
  // [district.core.chance] [district.core.independent] [district.core.seeded] [district.core.draw]
  Random random(planet_seed, {core_stream, std::abs(from.latitude), core_key(from)});
  if (random.below(core_odds) != 0) return {};
  return opposite;
}

}  // namespace tycho::district
