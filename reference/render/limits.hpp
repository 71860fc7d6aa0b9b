#pragma once

#include <cstddef>
#include <cstdint>

namespace tycho::render {

// A call past any of these is refused, and changes nothing.
inline constexpr int max_view_side = 8192;  // The canvas too.
inline constexpr int max_picture_side = 16384;
inline constexpr std::int64_t max_pixels = 1 << 24;  // Of a view, a canvas, a picture or a radial gradient.
inline constexpr double max_coordinate = 1e12;       // In view px. A double still tells 1/1000 px apart there.
inline constexpr std::size_t max_waiting_quads = 1 << 20;
inline constexpr std::int64_t max_passing_texels = 1 << 26;  // Read for one frame alone, as live pictures are.
inline constexpr int max_gradient_strips = 1 << 16;
inline constexpr std::size_t max_gradient_stops = 1024;
inline constexpr std::size_t max_saves = 1 << 16;
inline constexpr std::size_t max_oblique_clips = 64;
inline constexpr std::size_t max_bloom_passes = 64;
inline constexpr int max_bloom_cell = 16384;
inline constexpr std::int64_t max_bloom_cells = 1 << 26;  // The largest table's, times the number of passes.
inline constexpr std::size_t max_wets = 256;
inline constexpr std::int64_t max_wet_pixels = 1 << 26;  // Canvas pixels, summed over the strips.
inline constexpr int max_bands = 256;

// Throws Refusal: "<what> is <value>, past the limit of <limit>". NaN is past every limit.
void require_at_most(double value, double limit, const char* what);
// Throws Refusal: "<what> is <value>, and must be at least <least>".
void require_at_least(double value, double least, const char* what);
// Throws Refusal unless each side is from 1 to `max_side`, and the area at most `max_pixels`.
void require_size(double w, double h, int max_side, const char* what);

}  // namespace tycho::render
