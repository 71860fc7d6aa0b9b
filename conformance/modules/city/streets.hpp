#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "conformance/modules/city/model.hpp"
#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::city_judges {

enum Way : std::uint8_t { horizontal, vertical };
inline constexpr std::array ways{horizontal, vertical};
inline constexpr std::array<const char*, 2> way_names{"horizontal", "vertical"};

// The names that a street may have, such as "Alder Street", in alphabetical order.
const std::vector<std::string>& street_names(Way way);
// A name's index in that list.
std::optional<int> rank_of(Way way, const std::string& name);

// What an implementation has said of one city's streets. Each step is held to that, and adds to it.
class Streets {
 public:
  Streets(Trial& trial, const city_model::Town& town);

  void read_list(std::size_t step);
  void read_address(std::size_t step);
  void read_location(std::size_t step);

 private:
  struct Name {
    std::string text;  // Empty while it is unknown.
    std::size_t step = 0;
  };
  // What `locate` may answer, for all that is known.
  struct Locations {
    std::vector<city_model::Place> buildings;
    bool may_refuse = true;
    Way way = horizontal;
    std::string street;
  };

  Locations locations_of(const std::string& text) const;
  void learn(std::size_t step, Way way, int index, const std::string& name);
  void recheck_refusals(std::size_t step) const;

  Trial& trial_;
  const city_model::Town& town_;
  std::array<std::vector<Name>, 2> names_;
  std::vector<std::size_t> refused_;  // Steps of `locate`.
};

}  // namespace tycho::conformance::city_judges
