#include "tycho/render/software/detail/blend.hpp"

#include <type_traits>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace tycho::render::software {
namespace {

template <Mode mode>
[[gnu::always_inline]] inline Tones blended(Tones source, Tones there) {
  const Tones uncovered = there * (1 - source.a * per_tone);
  switch (mode) {
    case Mode::source_over: return source + uncovered;  // [render.blend.source-over]
    case Mode::lighter: return source + there;          // [render.blend.lighter]
    case Mode::destination_out: return uncovered;       // [render.blend.destination-out]
    case Mode::multiply: break;
  }
  // [render.blend.multiply] For alpha, the same sum is Sa + Da·(1 − Sa).
  return source * there * per_tone + uncovered + source * (1 - there.a * per_tone);
}

// [render.blend.store] A plain loop, which the compiler vectorises once for each set of instructions. A row's
// last few pixels would take longer one by one than all the rest, so it runs on to a whole vector and keeps what is
// there.
template <Mode mode, typename Source>
[[gnu::always_inline]] inline void blend_box(Plane& layer, IntBox box, Source source) {
  const int w = box.w(), h = box.h(), whole_lanes = (w + lanes - 1) & -lanes;
  const std::ptrdiff_t stride = layer.size().w;
  Pixel* corner = layer.row(box.y0) + box.x0;
  for (int y = 0; y < h; ++y) {
    Pixel* __restrict row = corner + y * stride;
    for (int x = 0; x < whole_lanes; ++x) {
      const Pixel there = row[x], inside = x < w ? ~Pixel{0} : 0;
      row[x] = (store_moderate(blended<mode>(source(x, y), load(there))) & inside) | (there & ~inside);
    }
  }
}

template <typename Source>
[[gnu::always_inline]] inline void blend_in_mode(Plane& layer, IntBox box, Mode mode, Source source) {
  switch (mode) {
    case Mode::source_over: return blend_box<Mode::source_over>(layer, box, source);
    case Mode::lighter: return blend_box<Mode::lighter>(layer, box, source);
    case Mode::destination_out: return blend_box<Mode::destination_out>(layer, box, source);
    case Mode::multiply: return blend_box<Mode::multiply>(layer, box, source);
  }
}

#if defined(__x86_64__)

// a · b / 255 in each 16-bit lane, rounded: (a·b + 128) · 257 / 65536 is exactly that.
[[gnu::target("avx2")]] inline __m256i times_share(__m256i a, __m256i b) {
  const __m256i product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
  return _mm256_mulhi_epu16(product, _mm256_set1_epi16(257));
}

// `source-over` for eight pixels whose source is whole tones. It gives the same bytes as `blended`.
[[gnu::target("avx2")]] inline __m256i whole_tones_over(__m256i source, __m256i there) {
  const __m256i zero = _mm256_setzero_si256();
  const __m256i alpha = _mm256_srli_epi32(_mm256_xor_si256(source, _mm256_set1_epi8(-1)), 24);
  const __m256i share = _mm256_or_si256(alpha, _mm256_slli_epi32(alpha, 16));
  const __m256i low = times_share(_mm256_unpacklo_epi8(there, zero), _mm256_unpacklo_epi32(share, share));
  const __m256i high = times_share(_mm256_unpackhi_epi8(there, zero), _mm256_unpackhi_epi32(share, share));
  return _mm256_adds_epu8(source, _mm256_packus_epi16(low, high));
}

// A sprite with no tint and an α of 1, which is most of a game's frame.
[[gnu::target("avx2")]] void blend_sprite(Plane& layer, IntBox box, TexelSource source) {
  const int w = box.w(), h = box.h();
  const std::ptrdiff_t stride = layer.size().w;
  Pixel* corner = layer.row(box.y0) + box.x0;
  for (int y = 0; y < h; ++y) {
    for (int x = 0; x < w; x += lanes) {
      const auto* texels = reinterpret_cast<const __m256i*>(source.texels + y * source.stride + x);
      auto* there = reinterpret_cast<__m256i*>(corner + y * stride + x);
      const __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32(w - x), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
      const __m256i masked = _mm256_and_si256(_mm256_loadu_si256(texels), inside);
      _mm256_storeu_si256(there, whole_tones_over(masked, _mm256_loadu_si256(there)));
    }
  }
}

template <typename Source>
[[gnu::target("avx2")]] void blend_with_avx2(Plane& layer, IntBox box, Mode mode, Source source) {
  blend_in_mode(layer, box, mode, source);
}

#endif

}  // namespace

Instructions best_instructions() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::baseline;
}

template <typename Source>
void blend(Plane& layer, IntBox box, Mode mode, Source source, [[maybe_unused]] Instructions instructions) {
#if defined(__x86_64__)
  if (instructions == Instructions::avx2) {
    if constexpr (std::is_same_v<Source, TexelSource>) {
      if (mode == Mode::source_over && source.gain == Tones{1, 1, 1, 1}) return blend_sprite(layer, box, source);
    }
    return blend_with_avx2(layer, box, mode, source);
  }
#endif
  blend_in_mode(layer, box, mode, source);
}

template void blend(Plane&, IntBox, Mode, FlatSource, Instructions);
template void blend(Plane&, IntBox, Mode, TexelSource, Instructions);
template void blend(Plane&, IntBox, Mode, RowSource, Instructions);

}  // namespace tycho::render::software
