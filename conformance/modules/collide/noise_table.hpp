#pragma once

#include <algorithm>

#include "tycho/protocol/value.hpp"

namespace tycho::conformance::scene {

// A `noiseTable` at (x, y), for the judges and oracles (spec/protocol.md, "A game's own functions").
inline double tabled_noise(const protocol::Value& rows, double x, double y) {
  const auto nearest = std::ranges::min_element(rows.items(), {}, [&](const protocol::Value& row) {
    const double across = row.number(0) - x, down = row.number(1) - y;
    return across * across + down * down;
  });
  return nearest == rows.items().end() ? 0 : nearest->number(2);
}

}  // namespace tycho::conformance::scene
