#include "tycho/path/limits.hpp"

#include <algorithm>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::path {

using std::to_string;

Size checked(Size size) {
  const auto [w, h] = size;
  if (w < 0 || h < 0 || std::max<std::int64_t>({w, h, std::int64_t{w} * h}) > max_tiles) {
    throw Refusal("a map has 0 to " + to_string(max_tiles) + " tiles, not " + to_string(w) + " × " + to_string(h));
  }
  return size;
}

}  // namespace tycho::path
