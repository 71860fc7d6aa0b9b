#pragma once

#include <array>
#include <optional>
#include <string>

namespace tycho::conformance::render {

// Red, green, blue and alpha, in tones that need not be whole, and not premultiplied.
using Straight = std::array<double, 4>;

// Nothing for an unknown color.
std::optional<Straight> css_color(const std::string& css);

}  // namespace tycho::conformance::render
