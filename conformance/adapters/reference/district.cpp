#include "tycho/district/district.hpp"

#include <fmt/core.h>

#include "tycho/protocol/serve.hpp"

namespace tycho::adapter {
namespace {

using district::District;
using protocol::Value;

// [district.seed.range]
std::uint32_t planet_seed(std::int64_t seed) {
  if (!std::in_range<std::uint32_t>(seed)) throw Refusal(fmt::format("a seed is from 0 to 4294967295, not {}", seed));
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

class DistrictSession : public protocol::Session {
 public:
  explicit DistrictSession(const Value& given) : seed_(planet_seed(given.whole("seed", 0))) {}

  Value call(std::string_view op, const Value& args) override {
    if (op == "charm") return district::charm(district_from(args));
    if (op == "direction") return name(district::vhst_direction(district_from(args)));
    if (op == "trains") return links_value(district_from(args), district::headings, district::train);
    if (op == "vhst") return links_value(district_from(args), district::diagonals, district::vhst);
    if (op == "core") return link_value(district::core(seed_, district_from(args)));
    if (op == "cores") return cores_value(planet_seed(args.whole(1, seed_)), args.integer(0));
    throw protocol::Unsupported(op);
  }

 private:
  std::uint32_t seed_;
};

}  // namespace

protocol::Binding district_binding() { return protocol::bind<DistrictSession>("district"); }

}  // namespace tycho::adapter
