#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tycho/common/cells.hpp"

namespace tycho::grid {

// Tiles that are owned. Views of them stay valid when the array is moved.
class CellArray {
 public:
  CellArray(int bits, std::size_t size, std::int64_t fill)
      : narrow_(bits == 8 ? size : 0, static_cast<std::uint8_t>(fill)),
        wide_(bits == 8 ? 0 : size, static_cast<std::uint16_t>(fill)),
        bits_(bits) {}

  Cells view() { return bits_ == 8 ? Cells(narrow_) : Cells(wide_); }

 private:
  std::vector<std::uint8_t> narrow_;
  std::vector<std::uint16_t> wide_;
  int bits_;
};

}  // namespace tycho::grid
