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
  explicit Field(const MapView& map) : size_(map.size()), stride_(size_.w + 2) {
    steps_.assign(static_cast<std::size_t>(stride_) * (size_.h + 2), closed);
    std::visit([&](const auto& values) { open_tiles(values, map); }, map.values());
  }

  // [path.distances.steps] Breadth first, a wave at a time. Answers the greatest distance.
  int spread(Tile start) {
    if (!size_.holds(start)) return 0;  // [path.distances.outside]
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
    for (int y = 0; y < size_.h; ++y) {
      const auto row = steps_.begin() + index({0, y});
      std::transform(row, row + size_.w, out.begin() + size_.index({0, y}),
                     [](int steps) { return static_cast<Distance>(std::max(steps, unreached)); });
    }
  }

 private:
  static constexpr int closed = unreached - 1;

  int index(Tile tile) const { return (tile.y + 1) * stride_ + tile.x + 1; }

  template <typename Values>
  void open_tiles(const Values& values, const MapView& map) {
    for (int y = 0; y < size_.h; ++y) {
      int* steps = &steps_[index({0, y})];
      for (int x = 0; x < size_.w; ++x) {
        const std::size_t at = size_.index({x, y});
        if constexpr (std::is_same_v<Values, MapView::Reader>) {
          steps[x] = map.blocks(at, values({x, y})) ? closed : unreached;
        } else {
          steps[x] = map.blocks(at, values[at]) ? closed : unreached;
        }
      }
    }
  }

  Size size_;
  int stride_;
  std::vector<int> steps_;
};

template <typename Distance>
void fill_distances(const MapView& map, Tile start, std::span<Distance> out) {
  require_one_a_tile("the array for the distances", out.size(), checked(map.size()));
  Field field(map);
  const int farthest = field.spread(start);
  // [path.distances.bits] [path.distances.overflow]
  if (farthest > std::numeric_limits<Distance>::max()) {
    throw Refusal("a distance of " + std::to_string(farthest) + " does not fit in 16 bits");
  }
  field.copy_to(out);
}

}  // namespace

void distances(const MapView& map, Tile start, std::span<std::int32_t> out) { fill_distances(map, start, out); }

void distances(const MapView& map, Tile start, std::span<std::int16_t> out) { fill_distances(map, start, out); }

std::vector<std::int16_t> distances(const MapView& map, Tile start) {
  std::vector<std::int16_t> out(checked(map.size()).area());
  distances(map, start, out);
  return out;
}

}  // namespace tycho::path
