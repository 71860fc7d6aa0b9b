#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tycho::render {

// Straight alpha; each channel from 0 to 1.
struct Color {
  double r = 0, g = 0, b = 0, a = 1;
  bool operator==(const Color&) const = default;
};

// A factor for each color channel.
struct Rgb {
  double r = 1, g = 1, b = 1;
};

// A CSS color in hex, by name, or as rgb(), hsl() or hwb(). Nothing for any other text.
std::optional<Color> parse_color(std::string_view css);

// 0xRRGGBB, for a name in lower case.
std::optional<std::uint32_t> named_color(std::string_view name);

}  // namespace tycho::render
