#include "tycho/district/district.hpp"

#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using district::District;
using protocol::Value;

// [district.seed.range]
std::uint32_t planet_seed(std::int64_t seed) {
  if (!std::in_range<std::uint32_t>(seed)) throw Refusal("a seed is from 0 to 4294967295, not " + std::to_string(seed));
  return static_cast<std::uint32_t>(seed);
}

District district_from(const Value& args) { return {args.integer(0), args.integer(1)}; }

Value link_value(std::optional<District> to) { return to ? protocol::list({to->latitude, to->longitude}) : Value(); }

template <typename Way>
Value links_value(District from, const std::array<Way, 4>& ways, std::optional<District> (*link)(District, Way)) {
  Value links = protocol::object();
  for (const Way way : ways) {
    if (const std::optional<District> to = link(from, way)) links.set(name(way), link_value(to));
  }
  return links;
}

// [district.core.ring]
Value cores_value(std::uint32_t seed, int latitude) {
  Value longitudes = protocol::list();
  for (int longitude = -180; longitude < 180; ++longitude) {
    if (district::core(seed, {latitude, longitude})) longitudes.push(longitude);
  }
  return longitudes;
}

struct Planet {
  explicit Planet(const Value& given) : seed(planet_seed(given.whole("seed", 0))) {}
  std::uint32_t seed;
};

protocol::OpTable<Planet> district_ops() {
  using State = Planet&;
  using Args = const Value&;
  return {
      {"charm", [](State, Args a) { return district::charm(district_from(a)); }},
      {"trains", [](State, Args a) { return links_value(district_from(a), district::headings, district::train); }},
      {"direction", [](State, Args a) { return name(district::vhst_direction(district_from(a))); }},
      {"vhst", [](State, Args a) { return links_value(district_from(a), district::diagonals, district::vhst); }},
      {"core", [](State s, Args a) { return link_value(district::core(s.seed, district_from(a))); }},
      {"cores", [](State s, Args a) { return cores_value(planet_seed(a.whole(1, s.seed)), a.integer(0)); }},
  };
}

}  // namespace

protocol::Binding district_binding() { return protocol::bind("district", district_ops()); }

}  // namespace tycho::adapter
