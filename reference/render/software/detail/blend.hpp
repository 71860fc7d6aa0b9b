#pragma once

#include "tycho/render/modes.hpp"
#include "tycho/render/software/plane.hpp"

namespace tycho::render::software {

// Both are premultiplied. A source of 0 leaves what is there, in every mode.
inline Tones blended(Mode mode, Tones source, Tones there) {
  const Tones uncovered = there * (1 - source.a * per_tone);
  if (mode == Mode::source_over) return source + uncovered;  // [render.blend.source-over]
  if (mode == Mode::lighter) return source + there;          // [render.blend.lighter]
  if (mode == Mode::destination_out) return uncovered;       // [render.blend.destination-out]
  // [render.blend.multiply] For alpha, the same sum is Sa + Da·(1 − Sa).
  return source * there * per_tone + uncovered + source * (1 - there.a * per_tone);
}

// [render.blend.store]
inline Pixel blend(Mode mode, Tones source, Pixel there) { return store_moderate(blended(mode, source, load(there))); }

}  // namespace tycho::render::software
