// The functions that a case describes as data (spec/protocol.md, "Callbacks as data", and spec/path.md).
// Each keeps its own copy of that data.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace port::callbacks {

inline std::uint32_t mix(std::int64_t seed, std::int64_t layer, std::int64_t x, std::int64_t y) {
  const auto low = [](std::int64_t number) { return static_cast<std::uint32_t>(number); };
  std::uint32_t h = low(seed) + 374761393U * low(x) + 668265263U * low(y) + 2246822519U * low(layer);
  h = (h ^ (h >> 15)) * 2246822519U;
  h = (h ^ (h >> 13)) * 3266489917U;
  return h ^ (h >> 16);
}

// A grid's `make`: make(x0, y0, side, cells) sets a chunk's cells, which are side × side for each layer.
inline auto chunk_maker(std::int64_t seed, std::vector<std::int64_t> kinds) {
  return [seed, kinds = std::move(kinds)](std::int64_t x0, std::int64_t y0, std::int64_t side, auto& cells) {
    for (std::size_t layer = 0; layer < cells.size() && layer < kinds.size(); ++layer) {
      if (kinds[layer] <= 0) continue;
      for (std::int64_t i = 0; i < side * side; ++i)
        cells[layer][i] = mix(seed, static_cast<std::int64_t>(layer), x0 + i % side, y0 + i / side) % kinds[layer];
    }
  };
}

// Smooth tiles' `noise`: from -1 to 1 at (x, y).
inline auto noise(std::int64_t seed, double scale) {
  return [seed, scale](double x, double y) {
    const auto corner = [&](std::int64_t i, std::int64_t j) { return (mix(seed, 0, i, j) & 65535) / 32767.5 - 1; };
    const auto lerp = [](double a, double b, double t) { return a + (b - a) * t; };  // std::lerp rounds otherwise.
    const double left = std::floor(x / scale), top = std::floor(y / scale);
    const double u = x / scale - left, v = y / scale - top;
    const auto i = static_cast<std::int64_t>(std::fmod(left, 0x1p32));
    const auto j = static_cast<std::int64_t>(std::fmod(top, 0x1p32));
    return lerp(lerp(corner(i, j), corner(i + 1, j), u), lerp(corner(i, j + 1), corner(i + 1, j + 1), u), v);
  };
}

// Whether a table such as `solid` has 1 for a tile value.
inline bool in_table(const std::vector<std::int64_t>& table, std::int64_t value) {
  return value >= 0 && static_cast<std::size_t>(value) < table.size() && table[value] == 1;
}

// [path.map.walkable] Whether the tile (x, y) can be stepped onto.
inline auto walkable(std::int64_t w, std::int64_t h, std::vector<std::int64_t> cells, std::vector<std::int64_t> solid) {
  return [w, h, cells = std::move(cells), solid = std::move(solid)](std::int64_t x, std::int64_t y) {
    return x >= 0 && x < w && y >= 0 && y < h && !in_table(solid, cells.at(y * w + x));
  };
}

// [path.find.cost] cost(x, y, from_x, from_y) of a step onto a walkable tile, before `diag`.
inline auto step_cost(std::int64_t w, std::vector<std::int64_t> cells, std::optional<std::vector<double>> costs,
                      std::optional<std::vector<double>> level, std::optional<double> climb) {
  return [w, cells = std::move(cells), costs = std::move(costs), level = std::move(level), climb = climb.value_or(0)](
             std::int64_t x, std::int64_t y, std::int64_t from_x, std::int64_t from_y) {
    const double base = costs ? costs->at(cells.at(y * w + x)) : 1;
    return level ? base + climb * std::abs(level->at(y * w + x) - level->at(from_y * w + from_x)) : base;
  };
}

}  // namespace port::callbacks
