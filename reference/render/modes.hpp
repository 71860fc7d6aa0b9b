#pragma once

#include <cstdint>

namespace tycho::render {

// How a draw is blended with what is there.
enum class Mode : std::uint8_t { source_over, lighter, destination_out, multiply };

// Values of `feet` that are not a row.
inline constexpr double feet_none = -2, feet_flat = -1;

}  // namespace tycho::render
