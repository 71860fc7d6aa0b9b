#include "tycho/city/sites.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "tycho/city/seeded.hpp"
#include "tycho/common/random.hpp"

namespace tycho::city {
namespace {

struct Terms {
  int price;
  int range;  // Blocks from the start.
};

// [city.office.list] [city.office.range] For each of lockable_transports. Each range suits what is unlocked by then.
constexpr std::array<Terms, lockable_transports.size()> unlock_terms{
    {{1, 0}, {2, 1}, {1, 2}, {2, 3}, {3, 5}, {3, 12}, {4, 25}, {2, 40}, {4, 50}, {5, 70}, {6, 99}}};

// [city.sites.distinct] [city.sites.spread] [city.sites.independent] [city.sites.draws]
// The smallest city has 196 buildings for its 87 sites, so this ends.
Position choose_site(const City& city, Random& random, Position centre, int range, std::set<Position>& taken) {
  const auto choose_near = [&](int block) {
    return random.between(std::max(block - range, 0), std::min(block + range, city.size() - 1));
  };
  while (true) {
    Position site;
    site.x = choose_near(centre.x);
    site.y = choose_near(centre.y);
    site.building = random.below(block_buildings);
    if (exists(city, site) && taken.insert(site).second) return site;
  }
}

}  // namespace

Sites sites(const City& city) {
  Random random(city.seed(), {site_stream});
  std::set<Position> taken;
  Sites found;
  found.start = choose_site(city, random, {}, city.size(), taken);  // [city.start]
  for (const int level : {1, 2, 3}) {
    for (std::size_t index = 0; index < lockable_transports.size(); ++index) {
      const Transport transport = lockable_transports[index];
      if (level > top_level(transport)) continue;
      const int price = level == 1 ? unlock_terms[index].price : level;
      const int range = (unlock_terms[index].range + 1) * level - 1;
      found.offices.push_back({transport, level, price, choose_site(city, random, found.start, range, taken)});
      // [city.wildcard.list] [city.office.reachable]
      for (int card = 0; card < price; ++card) {
        found.wildcards.push_back(choose_site(city, random, found.start, range, taken));
      }
    }
  }
  return found;
}

}  // namespace tycho::city
