#pragma once

#include <optional>
#include <vector>

#include "tycho/grid/grid.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::adapter {

// A grid built from its `given`, with the arrays that its caller would own.
struct GivenGrid {
  explicit GivenGrid(const protocol::Value& given);

  std::vector<std::optional<grid::CellArray>> arrays;  // By layer.
  grid::Grid grid;
};

}  // namespace tycho::adapter
