#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tycho/protocol/value.hpp"

namespace tycho::conformance {

inline constexpr int max_picture_side = 16384;
inline constexpr std::int64_t max_picture_pixels = std::int64_t{1} << 24;

// 8-bit RGBA, rows from the top.
struct Picture {
  int w = 0, h = 0;
  std::vector<std::uint8_t> rgba;
  bool operator==(const Picture&) const = default;
};

// The wire form, {"$image": {"w", "h", "rgba"}}. Reading throws BadValue.
bool is_picture(const protocol::Value& value);
Picture picture_from(const protocol::Value& value);
protocol::Value to_value(const Picture& picture);

// Every kind of PNG gives its stored samples: no gamma is applied. Throws CannotRun.
Picture decode_png(std::string_view bytes);
std::string encode_png(const Picture& picture);
Picture read_png(const std::filesystem::path& path);

// At most `pixels` pixels have a channel off by more than `tone`, and none by more than `worst`.
struct Tolerance {
  int tone = 2, pixels = 0, worst = 255;
};
// Null gives the defaults.
Tolerance tolerance_from(const protocol::Value& value);

// Why `got` is not within the tolerance, for a person: the count, the worst pixel and the tolerance. Empty if it is.
std::vector<std::string> compare_pictures(const Picture& want, const Picture& got, Tolerance tolerance);
// `want` dimmed, with tolerated pixels yellow and failed ones red.
Picture diff_picture(const Picture& want, const Picture& got, Tolerance tolerance);

}  // namespace tycho::conformance
