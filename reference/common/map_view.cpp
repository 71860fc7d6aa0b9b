#include "tycho/common/map_view.hpp"

#include <string>
#include <utility>
#include <vector>

#include "tycho/common/refusal.hpp"

namespace tycho {

Marks all_but_zero() {
  static const std::vector<std::uint8_t> table = [] {
    std::vector<std::uint8_t> solid(std::size_t{1} << 16, 1);
    solid[0] = 0;
    return solid;
  }();
  return table;
}

void require_one_a_tile(const char* what, std::size_t count, Size size) {
  if (size.w < 0 || size.h < 0 || std::cmp_not_equal(std::int64_t{size.w} * size.h, count)) {
    throw Refusal(std::string(what) + ": " + std::to_string(count) + " do not make a map of " + std::to_string(size.w) +
                  " × " + std::to_string(size.h));
  }
}

MapView::MapView(Size size, Values values, Marks solid, Marks avoid)
    : size_(size),
      values_(std::move(values)),
      solid_(solid),
      avoid_(avoid),
      solid_past_end_(solid.data() == all_but_zero().data()) {
  if (const auto* narrow = std::get_if<0>(&values_)) require_one_a_tile("cells", narrow->size(), size);
  if (const auto* wide = std::get_if<1>(&values_)) require_one_a_tile("cells", wide->size(), size);
  if (!avoid.empty()) require_one_a_tile("avoid", avoid.size(), size);
}

}  // namespace tycho
