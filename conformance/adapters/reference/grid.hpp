#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tycho/grid/grid.hpp"
#include "tycho/protocol/value.hpp"

namespace tycho::adapter {

// The hash behind chunk makers and noise (spec/protocol.md).
std::uint32_t mix(std::uint32_t seed, std::uint32_t layer, std::uint32_t x, std::uint32_t y);

// A grid built from its `given`, with the arrays that its caller would own.
struct GivenGrid {
  explicit GivenGrid(const protocol::Value& given);

  std::vector<std::optional<grid::CellArray>> arrays;  // By layer.
  grid::Grid grid;
};

}  // namespace tycho::adapter
