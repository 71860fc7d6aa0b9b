#include "tools/play/district_links.hpp"

#include <fmt/format.h>

#include "tycho/district/district.hpp"

namespace tycho::play {

std::vector<Departure> departures(const Whereabouts& from) {
  const district::District here{from.latitude, from.longitude};
  std::vector<Departure> found;
  const auto add = [&](std::string_view link, std::optional<district::District> to) {
    if (to) found.push_back({city::link_named(link), {from.planet_seed, to->latitude, to->longitude}});
  };
  for (const district::Heading heading : district::headings) add(name(heading), district::train(here, heading));
  for (const district::Diagonal diagonal : district::diagonals) add(name(diagonal), district::vhst(here, diagonal));
  add("core", district::core(from.planet_seed, here));
  return found;
}

std::string describe(const Whereabouts& where) {
  return fmt::format("district {}, {} (charm {})", where.latitude, where.longitude,
                     district::charm({where.latitude, where.longitude}));
}

}  // namespace tycho::play
