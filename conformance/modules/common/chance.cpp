#include "conformance/modules/common/chance.hpp"

#include <cmath>

namespace tycho::conformance::chance {

double surprise(double hits, double trials, double probability) {
  const auto term = [](double count, double mean) { return count > 0 ? count * std::log(count / mean) : 0; };
  return term(hits, trials * probability) + term(trials - hits, trials * (1 - probability));
}

Counts believable(std::size_t trials, double least, double most) {
  const auto all = static_cast<double>(trials);
  const double limit = std::log(2 / false_alarm);  // Half for each side.
  double fewest = std::ceil(all * least), greatest = std::floor(all * most);
  while (fewest > 0 && surprise(fewest - 1, all, least) < limit) --fewest;
  while (greatest < all && surprise(greatest + 1, all, most) < limit) ++greatest;
  return {static_cast<std::size_t>(fewest), static_cast<std::size_t>(greatest)};
}

}  // namespace tycho::conformance::chance
