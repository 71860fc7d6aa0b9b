// The loops for x86-64 processors with AVX2. Each function asks for those instructions itself: a flag for the whole
// file would put them in inline functions too, which the linker may then give to code that runs on any processor.
#include "tycho/render/software/detail/fast/loops.hpp"

// GCC and Clang can do that. On Windows, GCC does not align the stack for 32-byte vectors.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)

#include <immintrin.h>

namespace tycho::render::software::fast {
namespace {

// a · b / 255 in each 16-bit lane, rounded: (a·b + 128) · 257 / 65536 is exactly that.
[[gnu::target("avx2")]] __m256i times_share(__m256i a, __m256i b) {
  const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
  return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

// `source-over` for eight pixels whose source is whole tones. It gives the same bytes as `blend`.
[[gnu::target("avx2")]] void whole_tones_over(__m256i source, Pixel* pixels) {
  // A pixel is two 16-bit lanes. Both get 255 − Sa, which multiplies red and blue, and then green and alpha.
  const __m256i low_bytes = _mm256_set1_epi16(255);
  const __m256i alpha_bytes = _mm256_broadcastsi128_si256(_mm_setr_epi16(3, 3, 7, 7, 11, 11, 15, 15));
  const __m256i share = _mm256_andnot_si256(_mm256_shuffle_epi8(source, alpha_bytes), low_bytes);
  auto* at = reinterpret_cast<__m256i*>(pixels);
  const __m256i there = _mm256_loadu_si256(at);
  const __m256i red_blue = times_share(_mm256_and_si256(there, low_bytes), share);
  const __m256i green_alpha = times_share(_mm256_srli_epi16(there, 8), share);
  _mm256_storeu_si256(at, _mm256_adds_epu8(source, _mm256_or_si256(red_blue, _mm256_slli_epi16(green_alpha, 8))));
}

// A picture with no tint and an α of 1, which is most of a game's frame.
[[gnu::target("avx2")]] void blend_sprite(Plane& layer, IntBox box, const TexelSource& source) {
  const int whole = box.w() & -lanes, rest = box.w() - whole;
  const __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32(rest), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  const std::ptrdiff_t stride = layer.size().w, texel_stride = source.stride;
  Pixel* corner = layer.row(box.y0) + box.x0;
  const Pixel* first = source.texels;
  for (int y = 0; y < box.h(); ++y) {
    Pixel* row = corner + y * stride;
    const auto* texels = reinterpret_cast<const __m256i*>(first + y * texel_stride);
    for (int x = 0; x < whole; x += lanes) whole_tones_over(_mm256_loadu_si256(texels++), row + x);
    if (rest > 0) whole_tones_over(_mm256_and_si256(_mm256_loadu_si256(texels), inside), row + whole);
  }
}

// `flatten` inlines the portable loops, so that they are compiled again here.
[[gnu::target("avx2"), gnu::flatten]] void blend_flat(Plane& layer, IntBox box, Mode mode, const FlatSource& source) {
  blend_box(layer, box, mode, source);
}

[[gnu::target("avx2"), gnu::flatten]] void blend_texels(Plane& layer, IntBox box, Mode mode,
                                                        const TexelSource& source) {
  if (mode == Mode::source_over && source.gain == Tones{1, 1, 1, 1}) return blend_sprite(layer, box, source);
  blend_box(layer, box, mode, source);
}

[[gnu::target("avx2"), gnu::flatten]] void blend_row(Plane& layer, IntBox box, Mode mode, const RowSource& source) {
  blend_box(layer, box, mode, source);
}

[[gnu::target("avx2"), gnu::flatten]] void find(const Mapping& mapping, int texture_w, IntBox row, int* indices) {
  find_texels(mapping, texture_w, row, indices);
}

}  // namespace

const Loops* avx2_loops() {
  static constexpr Loops loops{blend_flat, blend_texels, blend_row, find};
  return __builtin_cpu_supports("avx2") ? &loops : nullptr;
}

}  // namespace tycho::render::software::fast

#else

const tycho::render::software::fast::Loops* tycho::render::software::fast::avx2_loops() { return nullptr; }

#endif
