#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "conformance/modules/path/jump_search.hpp"

namespace tycho::conformance::path {

inline constexpr std::size_t max_map_tiles = 1 << 25;

// A walk keeps to one of these: nobody steps between land and water.
enum class Element { land, water };

// A Moving AI `.map` file.
class BenchmarkMap {
 public:
  // Throws CannotRun, naming the file and the line.
  explicit BenchmarkMap(const std::filesystem::path& path);

  int w() const { return w_; }
  int h() const { return h_; }
  std::size_t tile_count() const { return symbols_.size(); }
  bool holds(tiles::Tile tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < w_ && tile.y < h_; }
  // Empty for a wall.
  std::optional<Element> element_at(tiles::Tile tile) const;
  std::size_t tiles_of(Element element) const { return counts_[static_cast<int>(element)]; }
  // A case's `given`, in which only that element is walkable.
  Value given(Element element) const;
  // Of a shortest walk between two tiles of that element. Empty where there is none.
  std::optional<double> length(Element element, tiles::Tile start, tiles::Tile goal);

 private:
  int w_ = 0, h_ = 0;
  std::string symbols_;
  std::array<std::size_t, 2> counts_{};
  Value cells_;
  std::array<std::optional<JumpSearch>, 2> searches_;
};

// Where the map that a scenario file names is kept, if anywhere.
std::optional<std::filesystem::path> find_map(const std::filesystem::path& scenario_file, std::string name);

}  // namespace tycho::conformance::path
