#include "tycho/render/software/blend.hpp"

#if defined(__x86_64__)
#define TYCHO_FOR_AVX2 [[gnu::target("avx2")]]
#else
#define TYCHO_FOR_AVX2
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

// [render.blend.store] A plain loop, which the compiler vectorises once for each set of instructions.
template <Mode mode, typename Source>
[[gnu::always_inline]] inline void blend_box(Plane& layer, Box box, Source source) {
  const int w = box.w(), h = box.h();
  const std::ptrdiff_t stride = layer.size().w;
  Pixel* corner = layer.row(box.y0) + box.x0;
  for (int y = 0; y < h; ++y) {
    Pixel* __restrict row = corner + y * stride;
    for (int x = 0; x < w; ++x) row[x] = store_moderate(blended<mode>(source(x, y), load(row[x])));
  }
}

template <typename Source>
[[gnu::always_inline]] inline void blend_in_mode(Plane& layer, Box box, Mode mode, Source source) {
  switch (mode) {
    case Mode::source_over: return blend_box<Mode::source_over>(layer, box, source);
    case Mode::lighter: return blend_box<Mode::lighter>(layer, box, source);
    case Mode::destination_out: return blend_box<Mode::destination_out>(layer, box, source);
    case Mode::multiply: return blend_box<Mode::multiply>(layer, box, source);
  }
}

template <typename Source>
TYCHO_FOR_AVX2 void blend_with_avx2(Plane& layer, Box box, Mode mode, Source source) {
  blend_in_mode(layer, box, mode, source);
}

}  // namespace

Instructions best_instructions() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::baseline;
}

template <typename Source>
void blend(Plane& layer, Box box, Mode mode, Source source, Instructions instructions) {
  if (instructions == Instructions::avx2) return blend_with_avx2(layer, box, mode, source);
  blend_in_mode(layer, box, mode, source);
}

template void blend(Plane&, Box, Mode, FlatSource, Instructions);
template void blend(Plane&, Box, Mode, TexelSource, Instructions);
template void blend(Plane&, Box, Mode, RowSource, Instructions);

}  // namespace tycho::render::software
