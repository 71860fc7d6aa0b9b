#include "tycho/path/routes.hpp"

#include "tycho/common/refusal.hpp"
#include "tycho/path/detail/number_text.hpp"

namespace tycho::path {

// [path.link.cost]
void require_link_cost(double cost) {
  if (cost >= 0 && cost <= max_link_cost) return;
  throw Refusal("a link's cost must be from 0 to 1e298, not " + number_text(cost));
}

}  // namespace tycho::path
