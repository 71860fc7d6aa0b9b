#pragma once

#include <cstddef>
#include <cstdint>

namespace tycho::path {

inline constexpr std::int64_t max_tiles = 1 << 25;

struct Tile {
  int x, y;
  bool operator==(const Tile&) const = default;
};

// A map's size. It may be 0 × 0; a negative side or more than `max_tiles` is refused.
class Extent {
 public:
  Extent(int w, int h);

  int w() const { return w_; }
  int h() const { return h_; }
  std::size_t tile_count() const { return static_cast<std::size_t>(w_) * h_; }
  bool holds(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < w_ && tile.y < h_; }
  // In reading order.
  int index(Tile tile) const { return tile.y * w_ + tile.x; }
  // Refuses an array that does not have one number a tile.
  void require_fits(const char* what, std::size_t size) const;

 private:
  int w_, h_;
};

}  // namespace tycho::path
