// The tests of chance on core links. A pair of opposite districts is one trial, and stands as its northern end, or on
// the equator as its eastern one.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "conformance/modules/common/survey.hpp"
#include "conformance/modules/district/core_links.hpp"

namespace tycho::conformance::districts {
namespace {

constexpr chance::Odds one_in_five{0.2, 0.2};
constexpr int ring_size = 360, ring_count = 91;

struct Pair {
  int latitude, index;
  auto operator<=>(const Pair&) const = default;
};

// The pairs of one planet that were asked about.
class Pairs {
 public:
  explicit Pairs(const CoreLinks::Planet& planet) : seed(planet.seed) {
    for (const auto& [latitude, ring] : planet.rings) {
      for (int index = 0; index < ring_size; ++index) {
        const Pair pair = std::max(Pair{latitude, index}, Pair{-latitude, (ring_size - index) % ring_size});
        const bool is_own_opposite = latitude == 0 && index % 180 == 0;
        if (!ring[index].asked || is_own_opposite || answer(pair)) continue;
        rings_[pair.latitude].resize(ring_size);
        rings_[pair.latitude][pair.index] = ring[index].linked;
        if (ring[index].linked) linked.push_back(pair);
      }
    }
  }

  // Whether it has a link. Empty where that was not asked.
  std::optional<bool> answer(Pair pair) const {
    if (pair.latitude < 0 || pair.latitude >= ring_count || pair.index < 0) return {};
    const auto& ring = rings_[pair.latitude];
    return pair.index < std::ssize(ring) ? ring[pair.index] : std::nullopt;
  }
  const std::vector<std::optional<bool>>& ring(int latitude) const { return rings_[latitude]; }
  // How many pairs of a ring are linked, and how many were asked about.
  std::pair<std::size_t, std::size_t> share_of(int latitude) const {
    const auto& ring = rings_[latitude];
    return {std::ranges::count(ring, std::optional(true)),
            ring.size() - std::ranges::count(ring, std::optional<bool>())};
  }

  std::int64_t seed;
  std::vector<Pair> linked;

 private:
  std::array<std::vector<std::optional<bool>>, ring_count> rings_;
};

void count_shares(chance::Survey& survey, const std::vector<Pairs>& planets) {
  const auto counter = [&](const std::string& which) -> chance::Survey::Count& {
    return survey.count("district.core.chance", fmt::format("pairs of districts{} have a core link", which));
  };
  chance::Survey::Count& all = counter("");
  std::vector<chance::Survey::Count*> meridians(ring_size);
  for (int index = 0; index < ring_size; ++index)
    meridians[index] = &counter(fmt::format(" whose northern end is at longitude {}", index - 180));
  for (const Pairs& planet : planets) {
    for (int latitude = 0; latitude < ring_count; ++latitude) {
      const auto [linked, asked] = planet.share_of(latitude);
      if (asked == 0) continue;
      all.add(one_in_five, linked, asked);
      counter(fmt::format(" under seed {}", planet.seed)).add(one_in_five, linked, asked);
      counter(fmt::format(" at latitude ±{}", latitude)).add(one_in_five, linked, asked);
      for (int index = 0; index < ring_size; ++index) {
        if (const auto answer = planet.answer({latitude, index})) meridians[index]->add(one_in_five, *answer ? 1 : 0);
      }
    }
  }
}

// Of the pairs that lie in some relation to a linked one: how many are linked too, and how many were asked about.
// Within a planet only the later of the two counts, so that no trial is chosen by its own outcome.
template <typename Relation>
std::pair<std::size_t, std::size_t> share_beside(const Pairs& planet, const Pairs& other, Relation partner_of) {
  std::size_t linked = 0, asked = 0;
  for (const Pair pair : planet.linked) {
    const Pair partner = partner_of(pair);
    const std::optional<bool> answer = &planet != &other || partner > pair ? other.answer(partner) : std::nullopt;
    asked += answer ? 1 : 0;
    linked += answer.value_or(false) ? 1 : 0;
  }
  return {linked, asked};
}

auto shifted(int north, int east) {
  return [=](Pair pair) { return Pair{pair.latitude + north, (pair.index + east + ring_size) % ring_size}; };
}

void count_patterns(chance::Survey& survey, const std::vector<Pairs>& planets) {
  const auto count = [&](const std::string& where, auto partner_of) {
    auto& counted = survey.count("district.core.independent", "districts " + where + " have a core link too");
    for (const Pairs& planet : planets) {
      const auto [linked, asked] = share_beside(planet, planet, partner_of);
      counted.add(one_in_five, linked, asked);
    }
  };
  count("that mirror a linked one round longitude 0", [](Pair pair) { return Pair{pair.latitude, 360 - pair.index}; });
  count("that mirror a linked one round longitude -0.5", [](Pair pair) {
    return Pair{pair.latitude, 359 - pair.index};
  });
  count("with a linked one's latitude and longitude swapped", [](Pair pair) {
    return Pair{pair.index - 180, pair.latitude + 180};
  });
  count("with a linked one's latitude and negated longitude swapped", [](Pair pair) {
    return Pair{180 - pair.index, 180 - pair.latitude};
  });
  for (int east = 1; east < ring_size; ++east) count(fmt::format("{} east of a linked one", east), shifted(0, east));
  for (int north = 1; north < ring_count; ++north)
    count(fmt::format("{} north of a linked one", north), shifted(north, 0));
  for (int east = 1; east < ring_size; ++east)
    count(fmt::format("1 north and {} east of a linked one", east), shifted(1, east));
}

void count_likeness(chance::Survey& survey, const Pairs& before, const Pairs& after) {
  const char* rule = "district.core.seeded";
  for (const auto& [north, east] : {std::pair{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
    const auto [linked, asked] = share_beside(before, after, shifted(north, east));
    const std::string where = north == east ? "" : fmt::format(" {} north and {} east of one that is", north, east);
    survey
        .count(rule, fmt::format("districts{} linked under seed {} have a core link under seed {} too", where,
                                 before.seed, after.seed))
        .add(one_in_five, linked, asked);
  }
  // This sees one ring as a rearrangement of another. No count of 360 trials has a chance over 0.053.
  auto& alike = survey.count(rule, fmt::format("rings have as many core links under seed {} as under seed {}, give or "
                                               "take one",
                                               after.seed, before.seed));
  for (int latitude = 1; latitude < ring_count; ++latitude) {
    const auto [first, first_asked] = before.share_of(latitude);
    const auto [second, second_asked] = after.share_of(latitude);
    if (first_asked < ring_size || second_asked < ring_size) continue;
    alike.add(chance::at_most(0.16), std::max(first, second) - std::min(first, second) <= 1 ? 1 : 0);
  }
}

// This sees a key that two rings share, however far apart their seeds and latitudes are. Two whole rings are equal by
// accident with a chance of 0.68 to the power of 360.
void count_twin_rings(chance::Survey& survey, const std::vector<Pairs>& planets) {
  std::set<std::vector<std::optional<bool>>> seen;
  for (const Pairs& planet : planets) {
    for (int latitude = 1; latitude < ring_count; ++latitude) {
      if (planet.share_of(latitude).second < ring_size) continue;
      survey.count("district.core.seeded", "rings have the very core links of a ring of another seed or latitude")
          .add(chance::at_most(0x1p-30), seen.insert(planet.ring(latitude)).second ? 0 : 1);
    }
  }
}

}  // namespace

void check_core_chance(Trial& trial, std::size_t last_step) {
  const CoreLinks links(trial, last_step);
  const std::vector<Pairs> planets(links.planets().begin(), links.planets().end());
  chance::Survey survey;
  for (std::size_t index = 1; index < planets.size(); ++index)
    count_likeness(survey, planets[index - 1], planets[index]);
  count_shares(survey, planets);
  count_patterns(survey, planets);
  count_twin_rings(survey, planets);
  survey.judge(trial, last_step);
}

}  // namespace tycho::conformance::districts
