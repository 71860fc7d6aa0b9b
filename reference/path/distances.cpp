#include "tycho/path/distances.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "tycho/common/refusal.hpp"

namespace tycho::path {
namespace {

// The map inside a closed border, so that a step never has to ask where the rim is.
class Field {
 public:
  explicit Field(const Ground& ground) : extent_(ground.extent), stride_(extent_.w() + 2) {
    steps_.assign(static_cast<std::size_t>(stride_) * (extent_.h() + 2), closed);
    std::visit([&](auto cells) { open_tiles(cells, ground); }, ground.cells);
  }

  // [path.distances.steps] Breadth first, a wave at a time. Answers the greatest distance.
  int spread(Tile start) {
    if (!extent_.holds(start)) return 0;  // [path.distances.outside]
    std::vector<int> wave{index(start)}, next_wave;
    steps_[index(start)] = 0;  // [path.distances.start]
    for (int distance = 0;; ++distance) {
      next_wave.resize(4 * wave.size());
      int* end = next_wave.data();
      for (const int from : wave) {
        const auto step = [&, steps = steps_.data()](int to) {
          if (steps[to] != unreached) return;
          steps[to] = distance + 1;
          *end++ = to;
        };
        step(from - stride_);
        step(from - 1);
        step(from + 1);
        step(from + stride_);
      }
      if (end == next_wave.data()) return distance;
      wave.assign(next_wave.data(), end);
    }
  }

  // [path.distances.array]
  template <typename Distance>
  void copy_to(std::span<Distance> out) const {
    for (int y = 0; y < extent_.h(); ++y) {
      const auto row = steps_.begin() + index({0, y});
      std::transform(row, row + extent_.w(), out.begin() + extent_.index({0, y}),
                     [](int steps) { return static_cast<Distance>(std::max(steps, unreached)); });
    }
  }

 private:
  static constexpr int closed = unreached - 1;

  int index(Tile tile) const { return (tile.y + 1) * stride_ + tile.x + 1; }

  // [path.map.walkable] [path.distances.avoid]
  template <typename Cell>
  void open_tiles(std::span<const Cell> cells, const Ground& ground) {
    const auto solid = ground.solid, avoid = ground.avoid;
    extent_.require_fits("cells", cells.size());
    if (!avoid.empty()) extent_.require_fits("avoid", avoid.size());
    for (int y = 0; y < extent_.h(); ++y) {
      int* steps = &steps_[index({0, y})];
      for (int at = extent_.index({0, y}), end = at + extent_.w(); at < end; ++at) {
        const int marks = (cells[at] < solid.size() ? solid[cells[at]] : 0) | (avoid.empty() ? 0 : avoid[at]);
        *steps++ = marks != 0 ? closed : unreached;
      }
    }
  }

  Extent extent_;
  int stride_;
  std::vector<int> steps_;
};

template <typename Distance>
void fill_distances(const Ground& ground, Tile start, std::span<Distance> out) {
  ground.extent.require_fits("the array for the distances", out.size());
  Field field(ground);
  const int farthest = field.spread(start);
  // [path.distances.bits] [path.distances.overflow]
  if (farthest > std::numeric_limits<Distance>::max()) {
    throw Refusal("a distance of " + std::to_string(farthest) + " does not fit in 16 bits");
  }
  field.copy_to(out);
}

}  // namespace

void distances(const Ground& ground, Tile start, std::span<std::int32_t> out) { fill_distances(ground, start, out); }

void distances(const Ground& ground, Tile start, std::span<std::int16_t> out) { fill_distances(ground, start, out); }

std::vector<std::int16_t> distances(const Ground& ground, Tile start) {
  std::vector<std::int16_t> out(ground.extent.tile_count());
  distances(ground, start, out);
  return out;
}

}  // namespace tycho::path
