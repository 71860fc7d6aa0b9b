#include "tycho/move/topdown.hpp"

#include <array>
#include <cmath>
#include <string>

#include "tycho/common/arithmetic.hpp"
#include "tycho/common/refusal.hpp"

namespace tycho::move {
namespace {

using arithmetic::len;
using collide::Point;
using collide::Space;

struct Turn {
  double cos, sin;
};

struct ListedTurn {
  int tenths;  // Of a radian. Dividing by 10 gives the same double as reading the decimal.
  Turn turn;
};

// [move.topdown.angles] Maths libraries differ in the last bit, so the spec gives these.
constexpr std::array<ListedTurn, 9> listed_turns{{
    {3, {0.955336489125606, 0.29552020666133955}},
    {5, {0.8775825618903728, 0.479425538604203}},
    {6, {0.8253356149096783, 0.5646424733950354}},
    {7, {0.7648421872844885, 0.644217687237691}},
    {9, {0.6216099682706644, 0.7833269096274834}},
    {10, {0.5403023058681398, 0.8414709848078965}},
    {12, {0.3623577544766736, 0.9320390859672263}},
    {15, {0.0707372016677029, 0.9974949866040544}},
    {20, {-0.4161468365471424, 0.9092974268256817}},
}};

Turn turn_by(double angle) {
  for (const auto& [tenths, turn] : listed_turns) {
    if (tenths / 10.0 == std::abs(angle)) return {turn.cos, std::copysign(turn.sin, angle)};
  }
  return {std::cos(angle), std::sin(angle)};
}

// [move.topdown.wedged]
bool works_free(const Space& space, Point start, Point goal, double r) {
  const int before = space.circle_depth(start, r), after = space.circle_depth(goal, r);
  return after < before || (after == before && !space.in_tiles(goal));
}

// [move.topdown.slide] One of dx and dy is 0.
Point slide(const Space& space, Point from, double dx, double dy, double r, int bisect) {
  const auto place = [&](double share) { return Point{from.x + dx * share, from.y + dy * share}; };
  if (!space.circle_hits(place(1), r)) return place(1);
  double low = 0, high = 1;
  for (int halving = 0; halving < bisect; ++halving) {
    const double middle = (low + high) / 2;
    (space.circle_hits(place(middle), r) ? high : low) = middle;
  }
  return place(low);
}

void require_at_most(int most, const char* what, double count) {
  if (count > most) throw Refusal(std::string(what) + " is past the limit of " + std::to_string(most));
}

}  // namespace

const TopdownOptions& default_topdown_options() {
  static const TopdownOptions options;
  return options;
}

Point topdown(const Space& space, Point start, double dx, double dy, double r, const TopdownOptions& options) {
  require_at_most(max_bisect, "bisect", options.bisect);
  require_at_most(max_turns, "the number of turns", options.turns.size());

  // [move.topdown.clear] No move needs no test of its own: its goal is the start.
  const Point goal{start.x + dx, start.y + dy};
  if (!space.circle_hits(goal, r)) return goal;
  if (space.circle_hits(start, r)) return works_free(space, start, goal, r) ? goal : start;

  const Point across = slide(space, start, dx, 0, r, options.bisect);
  const Point slid = slide(space, across, 0, dy, r, options.bisect);

  // [move.topdown.round] [move.topdown.turns]
  if (len(slid.x - start.x, slid.y - start.y) < len(dx, dy) * options.round) {
    for (const double angle : options.turns) {
      const Turn turn = turn_by(angle);
      const Point turned{start.x + (dx * turn.cos - dy * turn.sin) * options.reach,
                         start.y + (dx * turn.sin + dy * turn.cos) * options.reach};
      if (!space.circle_hits(turned, r)) return turned;
    }
  }
  return slid;
}

}  // namespace tycho::move
