#include "tycho/path/routes.hpp"

#include <charconv>
#include <iterator>

#include "tycho/common/refusal.hpp"

namespace tycho::path {

// [path.link.cost]
void require_link_cost(double cost) {
  if (cost >= 0 && cost <= max_link_cost) return;
  char digits[32];
  char* const end = std::to_chars(std::begin(digits), std::end(digits), cost).ptr;
  throw Refusal("a link's cost must be from 0 to 1e298, not " + std::string(digits, end));
}

}  // namespace tycho::path
