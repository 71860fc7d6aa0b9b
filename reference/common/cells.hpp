#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tycho/common/map_view.hpp"

namespace tycho {

// A view of 8- or 16-bit tiles in reading order. Like a span, it owns nothing and checks no index.
class Cells {
 public:
  Cells(std::span<std::uint8_t> tiles) : narrow_(tiles.data()), size_(tiles.size()), bits_(8) {}
  Cells(std::span<std::uint16_t> tiles) : wide_(tiles.data()), size_(tiles.size()), bits_(16) {}

  int bits() const { return bits_; }
  std::size_t size() const { return size_; }
  int operator[](std::size_t index) const { return bits_ == 8 ? narrow_[index] : wide_[index]; }

  operator MapView::Values() const {
    if (bits_ == 8) return std::span<const std::uint8_t>(narrow_, size_);
    return std::span<const std::uint16_t>(wide_, size_);
  }

  // [grid.layer.bits] What storing the value would leave. Conversion to an unsigned type is the modulo.
  int wrapped(std::int64_t value) const {
    return bits_ == 8 ? static_cast<std::uint8_t>(value) : static_cast<std::uint16_t>(value);
  }

  void store(std::size_t index, std::int64_t value) const {
    if (bits_ == 8) {
      narrow_[index] = static_cast<std::uint8_t>(value);
    } else {
      wide_[index] = static_cast<std::uint16_t>(value);
    }
  }

 private:
  std::uint8_t* narrow_ = nullptr;
  std::uint16_t* wide_ = nullptr;
  std::size_t size_;
  int bits_;
};

}  // namespace tycho
