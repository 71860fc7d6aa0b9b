#pragma once

#include <array>
#include <optional>
#include <string>

#include "conformance/modules/city/model.hpp"
#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::city_judges {

// Sites are numbered: the start, then the offices, then the Wildcards.
inline constexpr int start_site = 0, first_office = 1, first_wildcard = 24, site_count = 87;

// What an office sells, or what a Wildcard pays for.
const city_model::Sale& sale_at(int site);

// What an implementation has said of where one city's sites lie. Each step is held to that, and adds to it.
class Sites {
 public:
  Sites(Trial& trial, const city_model::Town& town) : trial_(trial), town_(town) {}

  // A step of `start`, `offices` or `wildcards`.
  void read(std::size_t step);
  void learn(std::size_t step, int site, const Value& position);

  const std::optional<city_model::Place>& place_of(int site) const { return places_.at(site); }
  std::optional<int> site_at(const city_model::Place& place) const;
  bool knows_all(int first_site, int end_site) const;

 private:
  void require_in_range(std::size_t step, int site) const;

  Trial& trial_;
  const city_model::Town& town_;
  std::array<std::optional<city_model::Place>, site_count> places_;
  std::array<std::size_t, site_count> steps_{};
};

}  // namespace tycho::conformance::city_judges
