#pragma once

#include <cstdint>
#include <vector>

#include "tycho/protocol/value.hpp"

namespace tycho::protocol {

inline constexpr int max_picture_side = 16384;
inline constexpr std::int64_t max_picture_pixels = std::int64_t{1} << 24;

// 8-bit RGBA, rows from the top.
struct Picture {
  int w = 0, h = 0;
  std::vector<std::uint8_t> rgba;
  bool operator==(const Picture&) const = default;
};

// The wire form, {"$image": {"w", "h", "rgba"}}. Reading throws BadValue.
bool is_picture(const Value& value);
Picture picture_from(const Value& value);
Value to_value(const Picture& picture);

}  // namespace tycho::protocol
