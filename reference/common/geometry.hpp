#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <string>

// The shapes that all modules share. x grows to the right and y downwards.
namespace tycho {

// A tile's position, or a step between tiles.
struct Tile {
  int x = 0, y = 0;

  bool operator==(const Tile&) const = default;
  // Reading order: by row, then column.
  std::strong_ordering operator<=>(const Tile& other) const { return y != other.y ? y <=> other.y : x <=> other.x; }
  Tile operator+(Tile step) const { return {x + step.x, y + step.y}; }
  Tile operator-(Tile step) const { return {x - step.x, y - step.y}; }
};

// In reading order.
inline constexpr std::array<Tile, 8> eight_ways{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// "(3, 4)"
std::string to_string(Tile tile);

// Of a map in tiles, or of a picture in pixels.
struct Size {
  int w = 0, h = 0;

  bool operator==(const Size&) const = default;
  std::size_t area() const { return static_cast<std::size_t>(w) * h; }
  bool holds(Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < w && tile.y < h; }
  // In reading order, of a tile that it holds.
  std::size_t index(Tile tile) const { return static_cast<std::size_t>(tile.y) * w + tile.x; }
};

// Whole tiles or pixels. x1 and y1 are just outside.
struct IntBox {
  int x0 = 0, y0 = 0, x1 = 0, y1 = 0;

  bool operator==(const IntBox&) const = default;
  int w() const { return x1 - x0; }
  int h() const { return y1 - y0; }
  bool empty() const { return x1 <= x0 || y1 <= y0; }
};

inline IntBox whole(Size size) { return {0, 0, size.w, size.h}; }

inline IntBox intersect(const IntBox& a, const IntBox& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

// In px, as are `Rect` and `Box`.
struct Point {
  double x = 0, y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

// A corner and a size, as a 2D canvas takes them. The size may be negative.
struct Rect {
  double x = 0, y = 0, w = 0, h = 0;
};

// Two corners, as collision takes them. It is not kept as a `Rect`, since x + w can round to other than x1.
struct Box {
  double x0 = 0, y0 = 0, x1 = 0, y1 = 0;

  bool operator==(const Box&) const = default;
  operator Rect() const { return {x0, y0, x1 - x0, y1 - y0}; }
};

// Between tiles and px, where a tile is `side` px wide.
inline Box box_of(Tile tile, double side) {
  return {tile.x * side, tile.y * side, tile.x * side + side, tile.y * side + side};
}
inline Point centre_of(Tile tile, double side) { return {(tile.x + 0.5) * side, (tile.y + 0.5) * side}; }
// A point too far away for a `Tile` gives the farthest one.
Tile tile_under(Point point, double side);

}  // namespace tycho
