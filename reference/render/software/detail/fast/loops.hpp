#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "tycho/render/software/detail/blend.hpp"
#include "tycho/render/software/detail/mapping.hpp"

// The fast paths' loops over pixels: the plain path's own arithmetic, in a shape that a compiler vectorises.
namespace tycho::render::software::fast {

// The three kinds of source, each by its place in the box that is blended.
struct FlatSource {
  Tones color;
  Tones operator()(int, int) const { return color; }
};

struct TexelSource {
  const Pixel* texels;
  std::ptrdiff_t stride;  // 0 repeats one row.
  Tones gain;
  Tones operator()(int x, int y) const { return load(texels[y * stride + x]) * gain; }
};

struct RowSource {
  const Tones* row;
  Tones operator()(int x, int) const { return row[x]; }
};

// A row's last few pixels would take longer one by one than all the rest, so each loop runs on to a whole vector.
inline int whole_lanes(int w) { return (w + lanes - 1) & -lanes; }

// These two are static so that Clang inlines them whole into `avx2.cpp`, where each has one caller.
template <Mode mode, typename Source>
static void blend_in_mode(Plane& layer, IntBox box, Source source) {
  const int w = box.w(), h = box.h();
  const std::ptrdiff_t stride = layer.size().w;
  Pixel* corner = layer.row(box.y0) + box.x0;
  for (int y = 0; y < h; ++y) {
    Pixel* row = corner + y * stride;
    for (int left = 0; left < w; left += lanes) {
      std::array<Pixel, lanes> results;  // Apart from the layer, so the compiler can tell that they change no texel.
      for (int lane = 0; lane < lanes; ++lane) {
        const int x = left + lane;
        const Pixel there = row[x], inside = x < w ? ~Pixel{0} : 0;
        results[lane] = (blend(mode, source(x, y), there) & inside) | (there & ~inside);
      }
      std::memcpy(row + left, results.data(), sizeof results);
    }
  }
}

template <typename Source>
static void blend_box(Plane& layer, IntBox box, Mode mode, const Source& source) {
  switch (mode) {
    case Mode::source_over: return blend_in_mode<Mode::source_over>(layer, box, source);
    case Mode::lighter: return blend_in_mode<Mode::lighter>(layer, box, source);
    case Mode::destination_out: return blend_in_mode<Mode::destination_out>(layer, box, source);
    case Mode::multiply: return blend_in_mode<Mode::multiply>(layer, box, source);
  }
}

// For each pixel of the row, where its nearest texel is among a texture's pixels.
inline void find_texels(const Mapping& shared, int texture_w, IntBox row, int* indices) {
  const Mapping mapping = shared;  // No write to `indices` can change a copy.
  const int padded = whole_lanes(row.w());
  for (int step = 0; step < padded; ++step) {
    const Offset place = mapping.nearest_place(row.x0 + step, row.y0);
    indices[step] = place.y * texture_w + place.x;
  }
}

// Those loops, compiled for one set of instructions.
struct Loops {
  void (*blend_flat)(Plane&, IntBox, Mode, const FlatSource&);
  void (*blend_texels)(Plane&, IntBox, Mode, const TexelSource&);
  void (*blend_row)(Plane&, IntBox, Mode, const RowSource&);
  void (*find_texels)(const Mapping&, int, IntBox, int*);
};

// Null unless this build has them and this processor runs them.
const Loops* avx2_loops();

}  // namespace tycho::render::software::fast
