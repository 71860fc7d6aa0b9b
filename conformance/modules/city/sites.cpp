#include "conformance/modules/city/sites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace tycho::conformance::city_judges {
namespace {

using city_model::Place;
using city_model::Sale;

std::string name_of(int site) {
  if (site == start_site) return "the start";
  return site < first_wildcard ? fmt::format("office {}", site - first_office)
                               : fmt::format("Wildcard {}", site - first_wildcard);
}

const char* rule_of(int site) {
  return site == start_site ? "city.start" : site < first_wildcard ? "city.office.list" : "city.wildcard.list";
}

}  // namespace

const Sale& sale_at(int site) {
  if (site < first_wildcard) return city_model::sales().at(site - first_office);
  auto sale = city_model::sales().begin();
  for (int card = site - first_wildcard; card >= sale->price; ++sale) card -= sale->price;
  return *sale;
}

std::optional<int> Sites::site_at(const Place& place) const {
  const auto* const found = std::ranges::find(places_, std::optional(place));
  if (found == places_.end()) return {};
  return static_cast<int>(found - places_.begin());
}

bool Sites::knows_all(int first_site, int end_site) const {
  return std::count(places_.begin() + first_site, places_.begin() + end_site, std::nullopt) == 0;
}

void Sites::require_in_range(std::size_t step, int site) const {
  const std::optional<Place>&start = places_[start_site], &place = places_[site];
  if (!start || !place) return;
  const int distance = std::max(std::abs(place->x - start->x), std::abs(place->y - start->y));
  if (distance <= sale_at(site).range) return;
  trial_.fail(step, "city.office.range",
              fmt::format("{} at {} is {} blocks from the start at {}, but its range is {}", name_of(site),
                          to_json(value_of(*place)), distance, to_json(value_of(*start)), sale_at(site).range));
}

void Sites::learn(std::size_t step, int site, const Value& position) {
  const Place place = city_model::place_of(position);
  if (places_[site] == place) return;
  const auto fail = [&](const char* rule, const std::string& why) {
    trial_.fail(step, rule, fmt::format("{} is at {}, {}", name_of(site), to_json(position), why));
  };
  if (!place.is_in_street() || !town_.has(place)) fail(rule_of(site), "where there is no building");
  if (const std::optional<Place>& known = places_[site]) {
    fail("city.seed.repeatable",
         fmt::format("but it was at {} at step {}", to_json(value_of(*known)), steps_[site] + 1));
  }
  if (const std::optional<int> other = site_at(place)) fail("city.sites.distinct", "and so is " + name_of(*other));
  places_[site] = place;
  steps_[site] = step;
  if (site != start_site) return require_in_range(step, site);
  for (int other = first_office; other < site_count; ++other) require_in_range(step, other);
}

void Sites::read(std::size_t step) {
  const Value& result = trial_.result(step);
  if (trial_.op(step) == "start") return learn(step, start_site, result);
  const bool of_offices = trial_.op(step) == "offices";
  const int first = of_offices ? first_office : first_wildcard,
            count = (of_offices ? first_wildcard : site_count) - first;
  if (std::ssize(result.items()) != count)
    trial_.fail(step, rule_of(first), fmt::format("want {} {}, got {}", count, trial_.op(step), result.size()));
  for (int index = 0; index < count; ++index) {
    const Value& at = of_offices ? result[index]["at"] : result[index];
    if (of_offices) {
      const Sale& sale = sale_at(first + index);
      const Value office =
          object({{"transport", sale.transport}, {"level", sale.level}, {"price", sale.price}, {"at", at}});
      if (result[index] != office) {
        trial_.fail(step, rule_of(first),
                    fmt::format("[{}] want {}, got {}", index, to_json(office), to_json(result[index])));
      }
    }
    learn(step, first + index, at);
  }
}

}  // namespace tycho::conformance::city_judges
