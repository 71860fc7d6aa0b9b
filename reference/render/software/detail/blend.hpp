#pragma once

#include <cstddef>
#include <cstdint>

#include "tycho/render/software/plane.hpp"

namespace tycho::render::software {

// Both give the same bytes.
enum class Instructions : std::uint8_t { baseline, avx2 };
Instructions best_instructions();

// The three kinds of source S, each by its place in the box that is blended.
struct FlatSource {
  Tones color;
  Tones operator()(int, int) const { return color; }
};

struct TexelSource {
  const Pixel* texels;
  std::ptrdiff_t stride;
  Tones gain;
  Tones operator()(int x, int y) const { return load(texels[y * stride + x]) * gain; }
};

struct RowSource {
  const Tones* row;
  Tones operator()(int x, int) const { return row[x]; }
};

template <typename Source>
void blend(Plane& layer, IntBox box, Mode mode, Source source, Instructions instructions);

}  // namespace tycho::render::software
