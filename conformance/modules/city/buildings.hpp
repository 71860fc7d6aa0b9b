#pragma once

#include <map>

#include "conformance/modules/city/model.hpp"
#include "conformance/runner/judge/trial.hpp"

namespace tycho::conformance::city_judges {

// The steps at which an implementation has told of one city's buildings, and of its planet's cities.
class Buildings {
 public:
  Buildings(Trial& trial, const city_model::Town& town) : trial_(trial), town_(town) {}

  void read_building(std::size_t step);
  void read_city_seed(std::size_t step);

 private:
  Trial& trial_;
  const city_model::Town& town_;
  std::map<city_model::Place, std::size_t> buildings_;
  std::map<std::pair<int, int>, std::size_t> corners_, districts_;
};

}  // namespace tycho::conformance::city_judges
