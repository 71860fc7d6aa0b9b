#include "conformance/modules/move/topdown_ends.hpp"

#include <algorithm>
#include <cmath>

#include "conformance/modules/move/terrain.hpp"

namespace tycho::conformance {
namespace {

using scene::Point;

// After this many halvings no double is left between the ends.
constexpr double most_halvings = 1100;
// [move.topdown.angles] No turn at all is exact in any library.
constexpr double listed_angles[] = {0, 0.3, 0.5, 0.6, 0.7, 0.9, 1, 1.2, 1.5, 2};

// [arithmetic.len]
double length_of(double a, double b) {
  const double m = std::max(std::abs(a), std::abs(b));
  return m == 0 ? 0 : std::sqrt((a / m) * (a / m) + (b / m) * (b / m)) * m;
}

struct Move {
  scene::Scene scene;
  Point start;
  double dx, dy, r;
  const Value& options;

  bool clear(Point place) const { return !terrain::circle_hits(scene, place, r); }

  bool works_free(Point goal) const {
    const int gain = terrain::circle_depth(scene, goal, r) - terrain::circle_depth(scene, start, r);
    return gain < 0 || (gain == 0 && !terrain::in_tiles(scene, goal));
  }

  Point slid(Point from, Point by) const {
    const auto at = [&](double share) { return Point{from.x + by.x * share, from.y + by.y * share}; };
    if (clear(at(1))) return at(1);
    double low = 0, high = 1;
    for (int halving = 0; halving < std::min(options.number("bisect", 4), most_halvings); ++halving) {
      const double share = (low + high) / 2;
      (clear(at(share)) ? low : high) = share;
    }
    return at(low);
  }

  std::optional<TopdownEnd> turned() const {
    const double reach = options.number("reach", 0.8);
    for (const double angle : options.has("turns") ? options.numbers("turns") : std::vector{0.7, -0.7, 1.2, -1.2}) {
      // The wider type rounds to the listed values, whatever the library's last bit is.
      const auto c = static_cast<double>(std::cos(static_cast<long double>(angle)));
      const auto s = static_cast<double>(std::sin(static_cast<long double>(angle)));
      const Point place{start.x + (dx * c - dy * s) * reach, start.y + (dx * s + dy * c) * reach};
      if (!clear(place)) continue;
      if (std::ranges::count(listed_angles, std::abs(angle)) > 0) return TopdownEnd{place};
      // A few last bits of the largest number in the sum.
      return TopdownEnd{place, 0x1p-48 * (length_of(start.x, start.y) + length_of(dx, dy) * reach)};
    }
    return std::nullopt;
  }
};

}  // namespace

std::vector<TopdownEnd> topdown_ends(const Case& test, std::size_t step, Point start) {
  const Value& args = test.steps[step].args;
  const Move move{scene::Scene(test, step), start, args.number(0), args.number(1), args.number(2), args[3]};
  const Point goal{start.x + move.dx, start.y + move.dy};
  if (move.clear(goal)) return {{goal}};
  if (!move.clear(start)) return {{move.works_free(goal) ? goal : start}};

  const Point slid = move.slid(move.slid(start, {move.dx, 0}), {0, move.dy});
  const auto falls_short = [&](double default_round) {
    return length_of(slid.x - start.x, slid.y - start.y) <
           length_of(move.dx, move.dy) * move.options.number("round", default_round);
  };
  const std::optional<TopdownEnd> turned = falls_short(1.0 / 3) ? move.turned() : std::nullopt;
  if (!turned) return {{slid}};
  if (falls_short(0.3)) return {*turned};
  return {*turned, {slid}};
}

}  // namespace tycho::conformance
